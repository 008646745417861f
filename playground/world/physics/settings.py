"""The simulation's constants, in metres, kilograms, seconds, newtons and radians."""

STEP_RATE = 120
"""Steps a second. At 60 the grasp is unreliable, as it is at 20 solver iterations."""
SOLVER_ITERATIONS = 50
STACK_SOLVER = {"numSolverIterations": 100, "warmStartingFactor": 0.95, "solverResidualThreshold": 0.0}
"""For a scene with a stack. Without these a tower of seven sways by 9 mm, and a light base is squeezed out."""
STEPS_PER_FRAME = 4
GRAVITY = 9.81
SETTLE_TIME = 2.0
"""The longest wait, after a motion, for the items to come to rest."""
STILL_SHIFT, STILL_TURN = 0.0002, 0.002
"""A body has not moved while its coordinates, and the parts of its quaternion, change by less than these."""

FRICTION = 1.0
ROLLING_FRICTION = 0.003
"""Of a sphere, in metres. It keeps a ball in its cell while its drawer slides."""
CYLINDER_FOOT = 0.002
"""How far a cylinder's square foot stands out of each end."""
TABLE_HEIGHT = 0.75
"""Above the floor, which catches an item that is pushed over the edge."""
ROOM_SIZE = 10.0

JOINT_TORQUES = (87.0, 87.0, 87.0, 87.0, 12.0, 12.0, 12.0)
FINGER_FORCE = 20.0
"""Much more squeezes an item out of the grasp."""
SQUEEZE = 0.002
"""How far into a held item the fingers are told to go. Told to close, they shoot a thin one out at the first step."""
FINGER_GEAR_FORCE = 50.0
FINGER_GEAR_STIFFNESS = 0.1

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
HEADROOM = 0.03
"""Between the tallest thing on the table and what passes over it."""
WAITING_RADIUS = 0.36
"""How far from its base one of two arms waits."""

DRAWER_MASS = 0.3
DRAWER_BRAKE = 2.0
DRAWER_ACCELERATION = 0.6
"""The most that a drawer's contents feel. Much more rolls a ball, or tips a tall, thin item."""
DRAWER_TOLERANCE = 0.005
"""A drawer this close to one end is there."""

BUTTON_CAP_MASS = 0.02
BUTTON_TRAVEL = 0.012
BUTTON_TRIP_DEPTH = 0.0095
"""A cap pushed deeper than this latches."""
BUTTON_SPRING_FORCE = 2.0
