// The numbers that decide which lives are found, for the host and for the kernels. A tuned one was chosen on simulated
// movies; a derived one follows from the reason beside it. A z is a brightness over its own error.

// ---- What a life must explain, in units of chi-squared

CONSTANT float kPrice = 18.0f;       // Tuned: what every life must explain.
CONSTANT float kMisfit = 0.003f;     // Tuned: and this share of a bright neighbour's worth,
CONSTANT float kHaloMisfit = 0.05f;  // which grows with the halo, since no real spot is a Gaussian.
CONSTANT float kBendPrice = 20.0f;   // Tuned: what a background that bends in time must explain,
CONSTANT float kLeastFall = 0.4f;    // unless the darkest place around fades too, by this much of its noise.
CONSTANT float kClearZ = 8.0f;       // Tuned: above this z, a life is surely no noise.
CONSTANT float kDimShare = 0.2f;     // Tuned: a lasting life with less of a usual molecule's light must be clear.
CONSTANT float kSizeFreedom = 4.0f;  // Tuned: the degrees of freedom of the prior on a spot's size.

// ---- Telling a life from the wobble of light that stays

CONSTANT float kWobbleZ = 5.5f;         // Tuned: a life is higher than this many wobbles of the light around it,
CONSTANT float kLeastShare = 0.2f;      // and than this share of it in any case,
CONSTANT float kMostShare = 0.6f;       // but a step need not be more than this share.
CONSTANT float kWobblePrice = 14.0f;    // Tuned: the frames of wobble that a second life in one place could follow.
CONSTANT float kCreepWeight = 1.5f;     // Tuned: how much a spot's motion counts as wobble.
CONSTANT float kCarriedFrames = 12.0f;  // Tuned: a longer life has not ended if a like one begins beside it at once.
CONSTANT float kSamePlace = 2.2f;       // Tuned: flashes that touch are one within this many standard errors.

// ---- Fitting

CONSTANT float kFlank = 5.0f;  // Tuned: the dark frames that a fit takes on each side of a flash. The last takes all.
CONSTANT float kHaloWidth = 3.0f;           // Tuned: the halo is this many times as wide as the spot.
CONSTANT float kMostRate = 0.15f;           // Derived: the series for a decay holds up to this rate, across a window.
CONSTANT float kOwnNoise = 0.65f;           // Derived: a flash is about this much of its filter's height.
CONSTANT float kPixelVariance = 1.0f / 12;  // Derived: what gathering light in squares adds to a spot's variance.
CONSTANT float kLeastWidth = 0.4f;          // Derived: a narrower spot is one pixel.
CONSTANT float kMostWidth = 6.0f;           // Derived: a wider one is flat across a patch.
CONSTANT float kNarrowestRow = 0.55f;       // Derived: light that is narrower did not come through a lens.

// ---- Taking turns. These trade time against crowds, and leave lone molecules as they are.

CONSTANT int kRounds = 5;            // How often new lives are proposed,
CONSTANT int kTurns = 16;            // and how many turns follow each time.
CONSTANT float kNotableGain = 3.0f;  // A life that gains more takes another turn,
CONSTANT float kLargeGain = 12.0f;   // and one that gains more than this another fit, and has the search look again.
CONSTANT int kFits = 4;              // The most fits in an attempt at a new arrangement. Other attempts take one less.
CONSTANT float kClash = 0.22f;       // Lives that claim the same light by more than this do not move in the same turn.
CONSTANT float kCoupled = 0.4f;      // Lives that overlap by more than this are fitted together.

// ---- Stating the uncertainty

CONSTANT float kMisfitDoubt =
    0.012f;                          // Tuned: the variance that each unit of unexplained chi-squared adds, as a share.
CONSTANT float kNearShare = 0.001f;  // Tuned: that is counted where the spot has this share of its peak, or more.
CONSTANT float kCrowdDoubt = 0.7f;   // Tuned: the share of a life's precision that a neighbour on top of it takes.

// ---- The host's: calibrating

CONSTANT float kFirstWidth = 1.3f;     // Derived: microscopes are built to have about this, in pixels.
CONSTANT float kFirstSpread = 0.25f;   // Tuned: the spread of sizes that is allowed while it is measured,
CONSTANT float kLeastSpread = 0.03f;   // and the least that is believed.
CONSTANT float kUsualQuantile = 0.2f;  // Tuned: which of the clear lives' heights is that of one molecule.
CONSTANT float kLeastHalo = 0.05f;     // Tuned: a fainter one is not worth its time.
CONSTANT float kRarityOffset = 15.0f;  // Tuned: where 2 ln(samples / lives) is above this, noise needs a higher bar.
CONSTANT float kMovingShare = 0.3f;    // Tuned: if more lives than this go on beside their end, the molecules move.

// ---- The host's: steadying

CONSTANT float kAgreement = 0.5f;  // Tuned: the correlation of two halves of a picture that shows a common cause.
CONSTANT float kJumpShare = 0.2f;  // Tuned: if so many more gauges than usual change for good, the picture has jumped.
CONSTANT int kSlowFrames = 30;     // Tuned: light that takes this long to change is fading, not flicker.
