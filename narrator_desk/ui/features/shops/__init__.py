"""The Shops and Belongings panes."""
