"""The CMP's dialogs are kinds of interruption. Their looks are in `consent/looks`."""
