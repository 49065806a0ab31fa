"""Files that arrive by the menu, a drop or a paste, previewed before they are imported."""
