"""One module for each section of the app's addresses."""
