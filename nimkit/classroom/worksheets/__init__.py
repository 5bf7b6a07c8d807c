"""Worksheets to print, with their answer keys."""
