"""The rows of the command table, which feeds menus, shortcuts and the command bar."""
