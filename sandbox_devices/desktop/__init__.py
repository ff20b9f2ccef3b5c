"""Simulates desktops: a shared window stack and apps, a Mac and a Windows PC."""
