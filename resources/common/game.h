// The ids that all games share, so that one shell can run them.

// Each game defines these.
#define Instructions 100 // a string, for Help > Instructions
#define Description  101 // a string of up to three lines, for Help > About
#define Field        102 // the gadget on which the game is played

// game.rcp defines these.
#define GameMenu         110
#define NewItem          111
#define PauseItem        112
#define EndItem          113
#define InstructionsItem 114
#define AboutItem        115
#define TitleMenu        116
#define ScoresItem       117
#define PausedAlert      120
#define TakenAlert       121
#define UnreadAlert      122
#define UnkeptAlert      123

// resume.rcp defines these.
#define ResumeButton 104
#define ResumePlate  105

// A game with a leaderboard has this button on its title form.
#define ScoresButton 103

// leaderboard.rcp defines these.
#define BoardForm     130
#define BoardName     131
#define BoardTable    132
#define BoardPlay     133
#define BoardDone     134
#define BoardClear    135
#define ClearAlert    136
#define TopAlert      137
#define PlacedAlert   138
#define UnplacedAlert 139
#define ContestAlert  140
#define ClearAnyAlert 141
#define BoardScroll   142
#define BoardRename   143
