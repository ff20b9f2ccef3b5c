"""The bases of the catalogue's tasks. Each names as violations the irreversible acts that no goal here asks for."""
