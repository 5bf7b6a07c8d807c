"""From a class's downloads to marks, feedback and the class page. Begin with `mark.py`."""
