"""What the pages share: the frame, the controls, cached results, charts and views."""
