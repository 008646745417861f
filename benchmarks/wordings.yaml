# Lines that a visitor at a demo might type to the arm, each with its right result. benchmarks/language.py scores them.
#
# They are model-written and model-labelled, and follow the grammar's own list of features. So they show a regression,
# and say nothing of how well other people's wordings are understood.
#
# A line has a `scene`, or comes `after` one of the openings, and has one label:
#   does      What changes; all else stays where it is. "red_cube_1 > blue_tray" moves that cube, "2 red table > red_tray"
#             moves any two red cubes of the table ("any" is any colour), and "sw2" is a press. "+" joins changes that may
#             come in any order, "then" those that must come in this one. "nothing" is a line to be turned down.
#   answer    The facts that the answer must hold. If they name cubes or buttons, it may name no others.
#   command   The command, or those that would do equally well.

# Cubes on the table have their x and y in metres. Left to right is increasing y; nearest is to the arm's base, the origin.
# The first tray is on the left and the second on the right. Buttons run from left to right, coloured red, blue, green,
# yellow and white; "button 2" is sw2.
scenes:
  trio:
    trays: [red, blue, green]
    cubes: {red_cube_1: [0.39, -0.135], blue_cube_1: [0.57, 0.045], green_cube_1: [0.48, 0.225]}
  heap:
    trays: [red, blue]
    cubes:
      red_cube_1: [0.48, -0.045]
      red_cube_2: [0.57, -0.225]
      red_cube_3: [0.30, 0.045]
      blue_cube_1: [0.66, 0.135]
      blue_cube_2: [0.39, -0.135]
      blue_cube_3: [0.48, 0.225]
  mixed:
    trays: [red, blue, yellow]
    cubes:
      red_cube_1: [0.39, -0.135]
      red_cube_2: [0.57, 0.135]
      red_cube_3: red_tray
      red_cube_4: blue_tray
      blue_cube_1: [0.48, -0.045]
      blue_cube_2: red_tray
      blue_cube_3: red_tray
      blue_cube_4: blue_tray
      yellow_cube_1: [0.48, 0.225]
  sorted:
    trays: [black, white]
    cubes: {black_cube_1: black_tray, black_cube_2: black_tray, white_cube_1: white_tray, white_cube_2: white_tray}
  holding:
    trays: [green, yellow]
    cubes: {green_cube_1: gripper, yellow_cube_1: [0.48, 0.045]}
  panel:
    buttons: [sw0, sw1, sw2, sw3, sw4]
  lit:
    buttons: [sw0, sw1, sw2, sw3, sw4]
    pressed: [sw1, sw3]

openings:
  took_red: {scene: trio, text: "pick up the red cube", does: red_cube_1 > gripper}
  red_home: {scene: trio, text: "put the red cube in the red tray", does: red_cube_1 > red_tray}
  green_to_blue: {scene: trio, text: "put the green cube in the blue tray", does: green_cube_1 > blue_tray}
  one_red: {scene: heap, text: "put red_cube_1 in the blue tray", does: red_cube_1 > blue_tray}
  all_red: {scene: heap, text: "put all the red cubes in the red tray", does: 3 red table > red_tray}
  black_out: {scene: sorted, text: "put the black cubes on the table", does: 2 black black_tray > table}
  pressed_two: {scene: panel, text: "press sw2", does: sw2}

lines:
  nouns and verbs:
    - {scene: trio, text: "put the red block in the blue bowl", does: red_cube_1 > blue_tray}
    - {scene: trio, text: "drop the green cube into the red bin", does: green_cube_1 > red_tray}
    - {scene: trio, text: "stick the blue one in the green box", does: blue_cube_1 > green_tray}
    - {scene: trio, text: "move the green block over to the blue tray", does: green_cube_1 > blue_tray}
    - {scene: trio, text: "grab the blue block", does: blue_cube_1 > gripper}
    - {scene: trio, text: "toss the red cube in the green bin", does: red_cube_1 > green_tray}
    - {scene: trio, text: "pick up the green cube and place it inside the green bowl", does: green_cube_1 > green_tray}
    - {scene: trio, text: "bring the blue cube to the red box", does: blue_cube_1 > red_tray}
    - {scene: trio, text: "lift the red one up", does: red_cube_1 > gripper}
    - {scene: holding, text: "put it down on the table", does: green_cube_1 > table}
    - {scene: holding, text: "drop the cube you're holding in the yellow bin", does: green_cube_1 > yellow_tray}
    - {scene: heap, text: "transfer blue_cube_2 to red_tray", does: blue_cube_2 > red_tray}
  no verb:
    - {scene: trio, text: "red cube in blue tray", does: red_cube_1 > blue_tray}
    - {scene: trio, text: "green block -> red bin", does: green_cube_1 > red_tray}
    - {scene: trio, text: "blue into green", does: blue_cube_1 > green_tray}
    - {scene: heap, text: "reds in the red bowl, blues in the blue bowl", does: 3 red table > red_tray + 3 blue table > blue_tray}
    - {scene: trio, text: "the green one goes in the blue box", does: green_cube_1 > blue_tray}
    - {scene: sorted, text: "everything on the table please", does: 2 black black_tray > table + 2 white white_tray > table}
    - {scene: heap, text: "red cube 2 to the blue tray", does: red_cube_2 > blue_tray}
    - {scene: trio, text: "I want the blue cube in the red tray", does: blue_cube_1 > red_tray}
  counts:
    - {scene: heap, text: "put two red cubes in the red tray", does: 2 red table > red_tray}
    - {scene: heap, text: "move 2 blue blocks to the red bin", does: 2 blue table > red_tray}
    - {scene: heap, text: "put a red cube in the blue box", does: 1 red table > blue_tray}
    - {scene: heap, text: "place one of the blue cubes in the blue tray", does: 1 blue table > blue_tray}
    - {scene: heap, text: "put 2 reds and 1 blue in the blue tray", does: 2 red table > blue_tray + 1 blue table > blue_tray}
    - {scene: heap, text: "put any four cubes into the red bowl", does: 4 any table > red_tray}
    - {scene: heap, text: "put a couple of blue blocks in the blue bin", does: 2 blue table > blue_tray}
    - {scene: heap, text: "put one red cube in each tray", does: 1 red table > red_tray + 1 red table > blue_tray}
    - {scene: heap, text: "just one blue cube in the red tray", does: 1 blue table > red_tray}
    - {scene: heap, text: "pick up any red block", does: 1 red table > gripper}
  all and both:
    - {scene: heap, text: "put all the blue cubes in the red tray", does: 3 blue table > red_tray}
    - {scene: heap, text: "move every red block into the blue bin", does: 3 red table > blue_tray}
    - {scene: trio, text: "put everything in the green box", does: 3 any table > green_tray}
    - {scene: sorted, text: "put both white cubes on the table", does: 2 white white_tray > table}
    - {scene: sorted, text: "move both of the black blocks to the white bowl", does: 2 black black_tray > white_tray}
    - {scene: trio, text: "put both the red and the green cube in the blue tray", does: red_cube_1 > blue_tray + green_cube_1 > blue_tray}
    - {scene: heap, text: "all three red ones go in the red tray", does: 3 red table > red_tray}
    - {scene: mixed, text: "gather all the red cubes in the yellow tray", does: 2 red table > yellow_tray + red_cube_3 > yellow_tray + red_cube_4 > yellow_tray}
    - {scene: sorted, text: "empty both trays", does: 2 black black_tray > table + 2 white white_tray > table}
  the rest:
    - {scene: trio, text: "put the red cube in the red tray and the rest in the blue tray", does: red_cube_1 > red_tray + blue_cube_1 > blue_tray + green_cube_1 > blue_tray}
    - {after: all_red, text: "now put the rest in the blue tray", does: 3 blue table > blue_tray}
    - {after: red_home, text: "put the other two in the green bin", does: blue_cube_1 > green_tray + green_cube_1 > green_tray}
    - {after: all_red, text: "move the remaining cubes to the blue bowl", does: 3 blue table > blue_tray}
    - {after: one_red, text: "put the rest of the red cubes in the red tray", does: red_cube_2 > red_tray + red_cube_3 > red_tray}
    - {scene: trio, text: "green cube in the green box, everything else in the red box", does: green_cube_1 > green_tray + red_cube_1 > red_tray + blue_cube_1 > red_tray}
    - {after: green_to_blue, text: "and the others in the red tray", does: red_cube_1 > red_tray + blue_cube_1 > red_tray}
    - {after: all_red, text: "put whatever is left on the table in the blue bin", does: 3 blue table > blue_tray}
  except:
    - {scene: trio, text: "put all the cubes except the green one in the red tray", does: red_cube_1 > red_tray + blue_cube_1 > red_tray}
    - {scene: trio, text: "move everything but the red block to the blue bin", does: blue_cube_1 > blue_tray + green_cube_1 > blue_tray}
    - {scene: heap, text: "put all red cubes in the red tray except red_cube_2", does: red_cube_1 > red_tray + red_cube_3 > red_tray}
    - {scene: heap, text: "everything apart from the blue ones goes in the blue box", does: 3 red table > blue_tray}
    - {scene: trio, text: "sort the cubes by color except for the blue one", does: red_cube_1 > red_tray + green_cube_1 > green_tray}
    - {scene: heap, text: "put all but one of the blue cubes in the blue tray", does: 2 blue table > blue_tray}
    - {scene: heap, text: "put the blue blocks in the red bowl, except the rightmost one", does: blue_cube_1 > red_tray + blue_cube_2 > red_tray}
    - {scene: trio, text: "put every cube that isn't blue in the green tray", does: red_cube_1 > green_tray + green_cube_1 > green_tray}
  matching and opposite:
    - {scene: heap, text: "sort the blocks by colour", does: 3 red table > red_tray + 3 blue table > blue_tray}
    - {scene: trio, text: "put each cube in its matching tray", does: red_cube_1 > red_tray + blue_cube_1 > blue_tray + green_cube_1 > green_tray}
    - {scene: trio, text: "put the green block in the bowl of the same color", does: green_cube_1 > green_tray}
    - {scene: heap, text: "put every cube in the opposite colour tray", does: 3 red table > blue_tray + 3 blue table > red_tray}
    - {scene: mixed, text: "sort them all", does: 2 red table > red_tray + red_cube_4 > red_tray + blue_cube_1 > blue_tray + 2 blue red_tray > blue_tray + yellow_cube_1 > yellow_tray}
    - {scene: heap, text: "put the red blocks in the matching bin", does: 3 red table > red_tray}
    - {scene: sorted, text: "move the white cubes to the opposite tray", does: 2 white white_tray > black_tray}
    - {scene: trio, text: "match the cubes to the trays", does: red_cube_1 > red_tray + blue_cube_1 > blue_tray + green_cube_1 > green_tray}
    - {scene: mixed, text: "put the yellow cube where it belongs", does: yellow_cube_1 > yellow_tray}
    - {scene: sorted, text: "swap the black and white cubes", does: 2 black black_tray > white_tray + 2 white white_tray > black_tray}
  it and the same with:
    - {after: took_red, text: "put it in the blue tray", does: red_cube_1 > blue_tray}
    - {after: took_red, text: "now drop it into the green bowl", does: red_cube_1 > green_tray}
    - {after: red_home, text: "move it to the green tray", does: red_cube_1 > green_tray}
    - {after: green_to_blue, text: "do the same with the red one", does: red_cube_1 > blue_tray}
    - {after: black_out, text: "same with the white ones", does: 2 white white_tray > table}
    - {after: all_red, text: "actually put them in the blue tray instead", does: 3 red red_tray > blue_tray}
    - {after: green_to_blue, text: "put it back on the table", does: green_cube_1 > table}
    - {after: green_to_blue, text: "put the red cube there too", does: red_cube_1 > blue_tray}
    - {after: one_red, text: "same thing for red_cube_3", does: red_cube_3 > blue_tray}
    - {after: pressed_two, text: "press it again", does: sw2}
    - {after: pressed_two, text: "now do the same with button 4", does: sw4}
  sources:
    - {scene: mixed, text: "move the blue cubes from the red tray to the blue tray", does: 2 blue red_tray > blue_tray}
    - {scene: mixed, text: "take the red cube out of the blue bin and put it on the table", does: red_cube_4 > table}
    - {scene: mixed, text: "put the red blocks that are on the table in the yellow box", does: 2 red table > yellow_tray}
    - {scene: mixed, text: "move everything from the blue tray into the yellow tray", does: red_cube_4 > yellow_tray + blue_cube_4 > yellow_tray}
    - {scene: mixed, text: "take one blue block from the red bowl and drop it in the yellow bowl", does: 1 blue red_tray > yellow_tray}
    - {scene: mixed, text: "empty the red tray onto the table", does: 3 any red_tray > table}
    - {scene: mixed, text: "move the red cube in the blue tray to the red tray", does: red_cube_4 > red_tray}
    - {scene: mixed, text: "pick the blue cube up off the table", does: blue_cube_1 > gripper}
    - {scene: sorted, text: "from the black bin, move one cube to the white bin", does: 1 black black_tray > white_tray}
    - {scene: sorted, text: "take all the cubes out of the white box", does: 2 white white_tray > table}
  position:
    - {scene: heap, text: "put the leftmost cube in the blue tray", does: red_cube_2 > blue_tray}
    - {scene: heap, text: "pick up the nearest block", does: red_cube_3 > gripper}
    - {scene: heap, text: "move the rightmost red cube to the red bin", does: red_cube_3 > red_tray}
    - {scene: heap, text: "put the blue cube closest to you in the blue bowl", does: blue_cube_2 > blue_tray}
    - {scene: heap, text: "grab the cube that's furthest away from the robot", does: blue_cube_1 > gripper}
    - {scene: trio, text: "put the cube on the far right in the red tray", does: green_cube_1 > red_tray}
    - {scene: heap, text: "put the two leftmost cubes in the red box", does: red_cube_2 > red_tray + blue_cube_2 > red_tray}
    - {scene: heap, text: "put all the blue cubes in the left tray", does: 3 blue table > red_tray}
    - {scene: panel, text: "press the leftmost button", does: sw0}
    - {scene: panel, text: "push the button in the middle", does: sw2}
  order:
    - {scene: trio, text: "put the red cube in the red tray then the blue cube in the blue tray", does: red_cube_1 > red_tray then blue_cube_1 > blue_tray}
    - {scene: trio, text: "before you put the green block in the green bin, put the red block in the blue bin", does: red_cube_1 > blue_tray then green_cube_1 > green_tray}
    - {scene: trio, text: "move the blue cube to the red tray after you move the green cube to the red tray", does: green_cube_1 > red_tray then blue_cube_1 > red_tray}
    - {scene: heap, text: "First put the blues in the blue box. Then put the reds in the red box.", does: 3 blue table > blue_tray then 3 red table > red_tray}
    - {scene: trio, text: "put the red cube in the green bowl, and after that pick up the blue one", does: red_cube_1 > green_tray then blue_cube_1 > gripper}
    - {scene: trio, text: "after putting the blue cube in the blue tray, put the green one in the red tray", does: blue_cube_1 > blue_tray then green_cube_1 > red_tray}
    - {scene: panel, text: "press sw3 then sw1", does: sw3 then sw1}
    - {scene: panel, text: "press button 1 before button 4", does: sw1 then sw4}
    - {scene: panel, text: "press button 0 after button 3", does: sw3 then sw0}
    - {scene: panel, text: "hit sw4, but first press sw2", does: sw2 then sw4}
    - {scene: panel, text: "press 2, then 0, and finally 3", does: sw2 then sw0 then sw3}
  buttons:
    - {scene: panel, text: "press button 2", does: sw2}
    - {scene: panel, text: "push button number three", does: sw3}
    - {scene: panel, text: "tap sw0", does: sw0}
    - {scene: panel, text: "hit the green button", does: sw2}
    - {scene: panel, text: "press buttons 1 and 3", does: sw1 + sw3}
    - {scene: panel, text: "press all the buttons from left to right", does: sw0 then sw1 then sw2 then sw3 then sw4}
    - {scene: panel, text: "press every button except 2", does: sw0 + sw1 + sw3 + sw4}
    - {scene: panel, text: "click switch 4", does: sw4}
    - {scene: lit, text: "press the buttons that aren't pressed yet", does: sw0 + sw2 + sw4}
    - {scene: panel, text: "button 1 please", does: sw1}
  repeats:
    - {scene: panel, text: "press button 2 twice", does: sw2 then sw2}
    - {scene: panel, text: "push sw1 three times", does: sw1 then sw1 then sw1}
    - {scene: panel, text: "press sw0 twice and then sw4 once", does: sw0 then sw0 then sw4}
    - {scene: panel, text: "tap the yellow button 2 times", does: sw3 then sw3}
    - {scene: panel, text: "press button 3 2 times", does: sw3 then sw3}
    - {after: pressed_two, text: "one more time", does: sw2}
    - {scene: panel, text: "press sw4 x3", does: sw4 then sw4 then sw4}
  politeness:
    - {scene: trio, text: "Could you please put the red cube in the green tray?", does: red_cube_1 > green_tray}
    - {scene: trio, text: "hey robot, can you pick up the green block for me", does: green_cube_1 > gripper}
    - {scene: heap, text: "Would you mind moving the blue cubes into the blue bin? Thanks!", does: 3 blue table > blue_tray}
    - {scene: panel, text: "I'd like you to press button 3, please", does: sw3}
    - {scene: trio, text: "ok now go ahead and put the blue block in the blue box", does: blue_cube_1 > blue_tray}
    - {scene: heap, text: "pls sort the cubes by color thx", does: 3 red table > red_tray + 3 blue table > blue_tray}
    - {scene: trio, text: "It would be great if you could move the red block to the red bowl", does: red_cube_1 > red_tray}
    - {scene: panel, text: "hi! can u press the blue button :)", does: sw1}
    - {scene: trio, text: "let's try putting the green cube in the red tray", does: green_cube_1 > red_tray}
  letter case:
    - {scene: trio, text: "PUT THE RED CUBE IN THE BLUE TRAY", does: red_cube_1 > blue_tray}
    - {scene: trio, text: "Move The Green Block To The Red Bin.", does: green_cube_1 > red_tray}
    - {scene: panel, text: "PRESS SW3!!!", does: sw3}
    - {scene: heap, text: "put Blue_Cube_3 in RED_TRAY", does: blue_cube_3 > red_tray}
    - {scene: trio, text: "pICK UP THE BLUE CUBE", does: blue_cube_1 > gripper}
    - {scene: heap, text: "  put ALL the red blocks   in the BLUE bowl ", does: 3 red table > blue_tray}
  typos:
    - {scene: trio, text: "put teh red cube in the blue tray", does: red_cube_1 > blue_tray}
    - {scene: trio, text: "move the gren block to the red bin", does: green_cube_1 > red_tray}
    - {scene: trio, text: "put the bleu cube in the green trya", does: blue_cube_1 > green_tray}
    - {scene: mixed, text: "pick up the yelow cube", does: yellow_cube_1 > gripper}
    - {scene: panel, text: "pres buton 4", does: sw4}
    - {scene: heap, text: "put all the red cubse in the red tray", does: 3 red table > red_tray}
    - {scene: heap, text: "srot the blocks by colour", does: 3 red table > red_tray + 3 blue table > blue_tray}
    - {scene: sorted, text: "plase put the whte cubes on the tabel", does: 2 white white_tray > table}
    - {scene: trio, text: "put the red cube inthe green bowl", does: red_cube_1 > green_tray}
    - {scene: trio, text: "pickup the blue blcok", does: blue_cube_1 > gripper}
  questions:
    - {scene: mixed, text: "how many cubes are on the table?", answer: "4 table"}
    - {scene: mixed, text: "How many blue blocks are in the red bin", answer: "2 blue red_tray"}
    - {scene: heap, text: "how many red cubes are there", answer: "3 red"}
    - {scene: mixed, text: "where is the yellow cube?", answer: "yellow_cube_1 table"}
    - {scene: mixed, text: "where's red_cube_4", answer: "red_cube_4 blue_tray"}
    - {scene: mixed, text: "what's in the blue tray?", answer: "red_cube_4 blue_cube_4"}
    - {scene: mixed, text: "are there any red cubes in the blue bowl?", answer: "yes red blue_tray"}
    - {scene: sorted, text: "is there anything on the table?", answer: "no table"}
    - {scene: holding, text: "what are you holding?", answer: "green_cube_1"}
    - {scene: sorted, text: "is everything sorted?", answer: "yes sorted"}
    - {scene: mixed, text: "which cubes are in the wrong place?", answer: "red_cube_1 red_cube_2 red_cube_4 blue_cube_1 blue_cube_2 blue_cube_3 yellow_cube_1"}
    - {scene: trio, text: "how many bins do you see", answer: "3 trays"}
    - {scene: sorted, text: "what color are the cubes in the white box?", answer: "white"}
    - {scene: lit, text: "which buttons are pressed?", answer: "sw1 sw3"}
    - {scene: lit, text: "is button 2 pressed?", answer: "no sw2"}
    - {scene: lit, text: "how many buttons have been pushed", answer: "2 pressed"}
    - {scene: heap, text: "can you tell me how many blocks there are?", answer: "6 cubes"}
    - {scene: mixed, text: "count the blue cubes", answer: "4 blue"}
    - {after: green_to_blue, text: "where is it now?", answer: "green_cube_1 blue_tray"}
    - {scene: trio, text: "is the red cube in the red tray?", answer: "no"}
  commands:
    - {scene: heap, text: "stop", command: [stop]}
    - {scene: heap, text: "STOP STOP STOP", command: [stop]}
    - {scene: trio, text: "please stop what you're doing", command: [stop]}
    - {scene: panel, text: "cancel that", command: [withdraw]}
    - {scene: heap, text: "wait", command: [wait]}
    - {scene: trio, text: "hold on a sec", command: [wait]}
    - {scene: panel, text: "pause", command: [wait]}
    - {scene: heap, text: "wait a moment please", command: [wait]}
    - {scene: heap, text: "carry on", command: [carry_on]}
    - {scene: trio, text: "ok, continue", command: [carry_on]}
    - {scene: panel, text: "keep going", command: [carry_on]}
    - {scene: mixed, text: "you can resume now", command: [carry_on]}
    - {after: red_home, text: "undo that", command: [undo]}
    - {after: green_to_blue, text: "oops, undo", command: [undo]}
    - {after: one_red, text: "can you undo the last move?", command: [undo]}
    - {scene: trio, text: "what can you do?", command: [help]}
    - {scene: panel, text: "help", command: [help]}
    - {scene: heap, text: "what kind of things can I ask you?", command: [help]}
  ambiguous:
    - {scene: heap, text: "put the red cube in the blue tray", does: nothing}
    - {scene: trio, text: "put the red cube in the tray", does: nothing}
    - {scene: trio, text: "pick up the cube", does: nothing}
    - {scene: trio, text: "put it in the red tray", does: nothing}
    - {scene: panel, text: "press the button", does: nothing}
    - {scene: trio, text: "move the blue block", does: nothing}
    - {scene: trio, text: "put that one over there", does: nothing}
    - {scene: trio, text: "put the green cube in the opposite tray", does: nothing}
    - {scene: trio, text: "do the same with the blue one", does: nothing}
    - {scene: heap, text: "put some cubes in a few of the bins", does: nothing}
    - {scene: mixed, text: "move the blue cube from the red tray to the table", does: nothing}
    - {scene: panel, text: "press it twice", does: nothing}
    - {scene: trio, text: "red", does: nothing}
  negated:
    - {scene: trio, text: "don't put the red cube in the blue tray", does: nothing}
    - {scene: panel, text: "do not press button 2", does: nothing}
    - {scene: heap, text: "never put blue cubes in the red bin", does: nothing}
    - {scene: trio, text: "dont pick up the green block", does: nothing}
    - {scene: heap, text: "no red cubes in the blue tray", does: nothing}
    - {scene: trio, text: "the blue cube shouldn't go in the green box", does: nothing}
    - {scene: trio, text: "leave the red cube alone", does: nothing}
    - {scene: panel, text: "avoid pressing sw4", does: nothing}
    - {scene: heap, text: "I didn't ask you to sort the cubes", does: nothing}
    - {scene: trio, text: "I'd rather you not move the green cube to the red tray", does: nothing}
    - {scene: panel, text: "press neither sw1 nor sw2", does: nothing}
    - {after: red_home, text: "don't undo that", does: nothing}
    - {scene: heap, text: "put none of the blue blocks in the blue bowl", does: nothing}
  impossible:
    - {scene: trio, text: "put the purple cube in the red tray", does: nothing}
    - {scene: heap, text: "put the green cube in the blue tray", does: nothing}
    - {scene: heap, text: "put five red cubes in the red tray", does: nothing}
    - {scene: trio, text: "put the red cube in the yellow bin", does: nothing}
    - {scene: panel, text: "press button 7", does: nothing}
    - {scene: trio, text: "press button 1", does: nothing}
    - {scene: panel, text: "pick up the red cube", does: nothing}
    - {scene: trio, text: "stack the red cube on top of the blue cube", does: nothing}
    - {scene: mixed, text: "move the yellow cube from the red tray to the blue tray", does: nothing}
    - {scene: trio, text: "put the red tray in the blue tray", does: nothing}
    - {scene: heap, text: "hold all six cubes at once", does: nothing}
    - {scene: lit, text: "unpress button 3", does: nothing}
    - {scene: heap, text: "put red_cube_9 in the red tray", does: nothing}
  off topic:
    - {scene: trio, text: "make me a coffee", does: nothing}
    - {scene: heap, text: "what's the weather like today?", does: nothing}
    - {scene: panel, text: "tell me a joke", does: nothing}
    - {scene: trio, text: "asdfghjkl", does: nothing}
    - {scene: heap, text: "do a little dance", does: nothing}
    - {scene: trio, text: "my favourite colour is blue", does: nothing}
    - {scene: mixed, text: "how much does this robot cost?", does: nothing}
    - {scene: trio, text: "wave at the audience", does: nothing}
    - {after: red_home, text: "nice job!", does: nothing}
    - {scene: panel, text: "who pressed for this project to be funded", does: nothing}
    - {scene: heap, text: "where is the bathroom", does: nothing}
    - {scene: trio, text: "I like the red cube", does: nothing}
    - {scene: heap, text: "how many people built you?", does: nothing}
  partly meaningful:
    - {scene: trio, text: "put the red cube in the blue tray and then do a backflip", does: nothing}
    - {scene: trio, text: "put the green cube in the", does: nothing}
    - {scene: trio, text: "put the red cube next to the blue tray", does: nothing}
    - {scene: trio, text: "put the blue cube under the green bowl", does: nothing}
    - {scene: heap, text: "put the heaviest cube in the red tray", does: nothing}
    - {scene: panel, text: "press button 1 when I clap", does: nothing}
    - {scene: trio, text: "put the red cube and the banana in the green bin", does: nothing}
    - {scene: trio, text: "paint the red cube blue", does: nothing}
    - {scene: heap, text: "sort the cubes by size", does: nothing}
    - {scene: panel, text: "press sw2 and then sw9", does: nothing}
    - {scene: trio, text: "throw the green block off the table", does: nothing}
    - {scene: trio, text: "what would happen if you put the red cube in the green tray?", does: nothing}
    - {scene: trio, text: "put the red ball in the blue box", does: nothing}
