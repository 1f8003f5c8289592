"""What stands below the figure. Each lesson is a function that draws itself."""
