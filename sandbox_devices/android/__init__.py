"""Simulates an Android 15 phone, at phone.local."""
