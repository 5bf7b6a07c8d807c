"""`nimkit release`: make the students' version of a lesson, with no answer left in it."""
