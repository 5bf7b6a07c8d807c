"""Read what a class hands in: files, zips, a platform's downloads and tournament entries."""
