"""Each module or folder here declares its manifest as `APP`, or several as `APPS`."""
