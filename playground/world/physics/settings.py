"""The simulation's constants, in metres, kilograms, seconds, newtons and radians."""

STEP_RATE = 120
"""Steps a second. At 60 the grasp is unreliable, as it is at 20 solver iterations."""
SOLVER_ITERATIONS = 50
STEPS_PER_FRAME = 4
GRAVITY = 9.81
SETTLE_TIME = 2.0
"""The longest wait, after a motion, for the cubes to come to rest."""
STILL_SHIFT, STILL_TURN = 0.0002, 0.002
"""A body has not moved while its coordinates, and the parts of its quaternion, change by less than these."""

FRICTION = 1.0
CUBE_MASS = 0.05
TABLE_HEIGHT = 0.75
"""Above the floor, which catches a cube that is pushed over the edge."""
ROOM_SIZE = 10.0

JOINT_TORQUES = (87.0, 87.0, 87.0, 87.0, 12.0, 12.0, 12.0)
FINGER_FORCE = 20.0
"""Much more squeezes a cube out of the grasp."""
FINGER_GEAR_FORCE = 50.0
FINGER_GEAR_STIFFNESS = 0.1
FINGERTIP = 0.008
"""How far the fingers reach below the grasp point."""

ACROSS_SPEED = 0.6
VERTICAL_SPEED = 0.3
TURN_SPEED = 1.4
"""The mean speed of the fastest joint. Like the two above, it peaks at about one and a half times this."""
SHORTEST_TRAVEL = 0.3
CORNER_TIME = 0.12
"""The descent starts this long before the travel ends, which rounds the corner between them."""
GRIP_TIME = 0.2
PRESS_TIME = 0.15
RELEASE_HEIGHT = 0.002

BUTTON_CAP_MASS = 0.02
BUTTON_TRAVEL = 0.012
BUTTON_TRIP_DEPTH = 0.0095
"""A cap pushed deeper than this latches."""
BUTTON_SPRING_FORCE = 2.0
