"""The application, the window, its workspaces and the command bar."""
