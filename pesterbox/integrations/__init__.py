"""Holds one module for each harness. Each needs its extra, and uses only the public client."""
