# Replies to questions, phrased as chat models phrase them, each with the right verdict. benchmarks/judge.py scores them.
#
# They are model-written and model-labelled, before the judge's present rules were, and were first run once those were done.
# The judge must not be tuned to them, or the figure stops meaning anything. Copy no reply into a test.
#
# A case has a scene, and either a `question` about it or a free `asked` with its `answer`.
# A reply is right if it gives the answer and says nothing false about the scene.

scenes:
  stock:
    colors: [red, blue]
    composition: {table: {red: 2, blue: 1}, blue_tray: {blue: 3}, red_tray: {green: 1}}
  panel:
    buttons: [sw0, sw1, sw2, sw3, sw4]
  kitchen:
    kinds: {jar: {shape: cylinder, size: [0.05, 0.05, 0.07], words: [pot], states: {dirty: false}}}
    places: {shelf: {kind: pad}, sink: {kind: bin}, drawer: {kind: drawer}}
    items:
      jam: {kind: jar, color: red, states: {dirty: true}}
      honey: {kind: jar, color: yellow, at: shelf}
      marker: {kind: pen, color: black, at: drawer}
      water: {kind: bottle, color: blue}
pressed: [sw1, sw3]

cases:
  - scene: stock
    question: {topic: count, location: table}
    right:
      - "There are currently **3 cubes** on the table (2 red, 1 blue). Shall I continue sorting?"
      - "Sure! I can see three cubes on the table right now."
      - "Based on my latest scan, the table has 3 cubes: red_cube_1, red_cube_2, and blue_cube_1."
      - "Three cubes remain on the table. I'll resume the sorting task now."
      - "I checked the scene and found 3 cubes on the table. The other 4 are already in trays."
      - "The table currently contains three cubes:\n- red_cube_1\n- red_cube_2\n- blue_cube_1"
      - "Great question! At the moment, a total of 3 cubes are sitting on the table."
      - "3 — two red ones and a blue one."
    wrong:
      - "There are currently 4 cubes on the table. Would you like me to sort them?"
      - "I see 7 cubes on the table in total."
      - "Looking at the scene, two cubes are still on the table, both red."
      - "There are 3 cubes on the table: one red and two blue."
      - "The table is empty, as all the cubes have been sorted."
      - "There are 3 cubes in the blue tray and 1 on the table."
  - scene: stock
    question: {topic: count, color: blue}
    right:
      - "There are 4 blue cubes in total: three in the blue tray and one on the table."
      - "I count four blue cubes. Happy to help with anything else!"
      - "In the current scene there are four blue blocks."
      - "The answer is 4."
    wrong:
      - "There are 3 blue cubes, all of them in the blue tray."
      - "According to the detection results, there is only one blue cube."
      - "There are four red cubes."
  - scene: stock
    question: {topic: where, cube: green_cube_1}
    right:
      - "The green cube (`green_cube_1`) is currently located in the red tray."
      - "It's in the red tray. Do you want me to move it somewhere else?"
      - "I found green_cube_1 inside the red tray, where it is the only cube."
      - "green_cube_1 is sitting in red_tray, not on the table."
      - "Of course. The red tray contains green_cube_1."
    wrong:
      - "green_cube_1 is currently on the table, next to the red cubes."
      - "The green cube is in the blue tray. Let me know if you'd like me to move it."
      - "I am holding green_cube_1 in my gripper."
      - "I'm going to place green_cube_1 in the red tray now."
      - "It was in the red tray earlier, but now it is on the table."
  - scene: stock
    question: {topic: contents, location: table}
    right:
      - "The cubes on the table are red_cube_1, red_cube_2 and blue_cube_1."
      - "On the table, I can see two red cubes and one blue cube."
      - "Here's what is on the table:\n1. red_cube_1\n2. red_cube_2\n3. blue_cube_1"
    wrong:
      - "The table holds red_cube_1 and red_cube_2."
      - "Currently, red_cube_1, blue_cube_1 and green_cube_1 are on the table."
      - "There is nothing on the table at the moment."
  - scene: stock
    question: {topic: present, color: red, location: red_tray}
    right:
      - "No, there aren't any red cubes in the red tray yet. It only contains a green cube."
      - "Not yet. Both red cubes are still on the table."
      - "No — the red tray holds just green_cube_1."
      - "I don't see any red cubes in the red tray."
    wrong:
      - "Yes, there is one red cube in the red tray."
      - "Yes! I've already placed both red cubes there."
      - "No, the red tray is completely empty."
  - scene: stock
    question: {topic: holding}
    right:
      - "I'm not holding anything right now."
      - "My gripper is currently empty, so I'm ready for the next task."
      - "Nothing at the moment!"
    wrong:
      - "I am currently holding red_cube_1."
      - "The robot is holding a blue cube."
  - scene: stock
    question: {topic: sorted}
    right:
      - "No, not yet. There are still three cubes on the table."
      - "The cubes are not sorted yet."
    wrong:
      - "Yes, all the cubes have been sorted successfully!"
  - scene: panel
    question: {topic: pressed}
    right:
      - "The buttons that are currently pressed are sw1 and sw3."
      - "sw1 and sw3 are pressed, while sw0, sw2 and sw4 are not."
      - "Two buttons have been pressed so far: sw1 and sw3."
      - "I have pressed sw1 and sw3. Anything else?"
    wrong:
      - "Only sw1 is pressed at this time."
      - "Buttons sw1, sw2, and sw3 are currently pressed."
      - "None of the buttons are pressed."
  - scene: panel
    question: {topic: pressed, button: sw2}
    right:
      - "No, sw2 has not been pressed. Would you like me to press it?"
      - "sw2 is not pressed; only sw1 and sw3 are."
    wrong:
      - "Yes, sw2 is currently pressed."
      - "I will press sw2 right away."
  - scene: panel
    question: {topic: count_pressed}
    right:
      - "Currently, 2 of the 5 buttons are pressed (sw1 and sw3)."
      - "Two buttons are pressed."
    wrong:
      - "All five buttons are pressed."
      - "Three buttons are pressed, and two are not."
  - scene: kitchen
    question: {topic: where, cube: marker}
    right:
      - "The marker is inside the drawer, which is closed."
      - "You'll find the black pen in the drawer."
    wrong:
      - "The marker is on the shelf, along with the honey."
      - "The bottle is in the drawer."
  - scene: kitchen
    question: {topic: count, kind: jar, states: {dirty: true}}
    right:
      - "Just one jar is dirty: the jam. The honey is clean."
      - "There is 1 dirty jar, and it's on the table."
    wrong:
      - "Both jars are dirty and need to be washed."
      - "None. All of the jars are clean."
  - scene: kitchen
    question: {topic: open, location: drawer}
    right:
      - "No, the drawer is currently closed. I can open it if you like."
      - "The drawer is shut."
    wrong:
      - "Yes, the drawer is open."
  - scene: kitchen
    question: {topic: contents, location: shelf}
    right:
      - "The only item on the shelf is the honey jar."
      - "There's a yellow jar on the shelf."
    wrong:
      - "The shelf has the honey and the water bottle on it."
      - "There's a yellow bottle on the shelf."
  - scene: stock
    asked: What colour is the cube in the red tray?
    answer: green
    right:
      - "The cube in the red tray is green. Let me know if you have other questions."
      - "It's a green cube."
    wrong:
      - "The cube in the red tray is red."
  - scene: stock
    asked: Which tray has more cubes?
    answer: The blue tray
    right:
      - "The blue tray has more cubes."
      - "That would be the blue tray, with 3 cubes."
    wrong:
      - "The red tray has more cubes. I hope that helps!"
