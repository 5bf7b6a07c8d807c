"""Read and run notebooks, for both releasing and marking."""
