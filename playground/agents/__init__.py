"""Who plays the robot by itself: the autopilot, and agents behind HTTP."""
