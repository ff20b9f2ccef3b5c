"""Simulates an iPhone and an iPad. They share everything but what is in `ipad`."""
