"""Defines an Android device's state, in Android's own terms. Verifiers read only this and the events."""
