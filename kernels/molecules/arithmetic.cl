// Division, roots, exp and log differ in their last bits from device to device. These are made of additions and
// multiplications alone, which do not.

#define PER_TWO_PI 0.15915494f

INLINE float within(float value, float least, float most) {
  return smaller(larger(value, least), most);
}

INLINE float squared(float value) {
  return value * value;
}

INLINE float apart(float a, float b) {
  return a > b ? a - b : b - a;
}

INLINE int roundedDown(float value) {
  const int whole = (int)value;
  return (float)whole > value ? whole - 1 : whole;
}

INLINE int wholeWithin(int value, int least, int most) {
  return value < least ? least : value > most ? most : value;
}

// A float's bits are nearly its logarithm, so a subtraction gives a first guess. Newton's method does the rest.
#define RECIPROCAL_BITS 0x7ef311c7u
#define INVERSE_ROOT_BITS 0x5f375a86u

/// Of a positive value.
INLINE float reciprocal(float value) {
  float guess = floatOf(RECIPROCAL_BITS - bitsOf(value));
  for (int i = 0; i < 3; ++i) guess = guess * (2.0f - value * guess);
  return guess;
}

INLINE Lanes reciprocals(Lanes values) {
  Lanes guess = bitsTakenFrom(RECIPROCAL_BITS, values);
  for (int i = 0; i < 2; ++i) guess = guess * (2.0f - values * guess);
  return guess;
}

INLINE float inverseRoot(float value) {
  float guess = floatOf(INVERSE_ROOT_BITS - (bitsOf(value) >> 1));
  for (int i = 0; i < 3; ++i) guess = guess * (1.5f - 0.5f * value * guess * guess);
  return guess;
}

INLINE float root(float value) {
  return value * inverseRoot(larger(value, 1e-12f));
}

/// To about 0.005, which is enough for a prior.
INLINE float logarithm(float value) {
  const float fraction = floatOf((bitsOf(value) & 0x7fffffu) | 0x3f800000u) - 1.0f;
  return 0.693147f * ((float)((int)(bitsOf(value) >> 23) - 127) + fraction * (1.3466f - 0.3466f * fraction));
}

/// exp(-distance^2 / 2), as the 16th power of a short series. It ends at four widths, so nothing gets subnormal.
INLINE Lanes bell(Lanes distance) {
  const Lanes small = smaller(distance * distance * (1.0f / 32), each(0.5f));
  Lanes value = 1.0f - small * (1.0f - small * (0.5f - small * (1.0f / 6)));
  for (int i = 0; i < 4; ++i) value = value * value;
  return whereLess(small, each(0.5f), value, each(0.0f));
}
