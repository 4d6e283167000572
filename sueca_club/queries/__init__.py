"""All reads. They check no rights: each starts from a record that `access.rights.find` has returned."""
