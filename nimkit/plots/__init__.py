"""Matplotlib figures and worksheets."""
