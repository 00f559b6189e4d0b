"""The page frame, the link, navigation and the server's set-up."""
