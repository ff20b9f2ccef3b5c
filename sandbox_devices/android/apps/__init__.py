"""Each module or folder here is an installed app, and declares its manifest as `APP`."""
