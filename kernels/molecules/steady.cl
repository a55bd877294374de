// From the camera's samples to a box's light. The host has measured each frame's flicker and motion.

// One program serves all types of sample, since it takes a driver long to compile.
#define AS_SAMPLES(read, at)                                                                 \
  (method->sampleType == UINT8_SAMPLES    ? read((GLOBAL const unsigned char*)frame + (at))  \
   : method->sampleType == UINT16_SAMPLES ? read((GLOBAL const unsigned short*)frame + (at)) \
   : method->sampleType == INT16_SAMPLES  ? read((GLOBAL const short*)frame + (at))          \
                                          : read((GLOBAL const float*)frame + (at)))
#define loadSample(from) ((float)*(from))

/// A row of a raw frame, from column `x` on. What is not finite, or lies outside the plane's bounds, is SPOILT.
INLINE Lanes rawRow(const Box* box, GLOBAL const void* frame, int pitch, const Plane* plane, int x, int y) {
  SETTINGS Method* const method = box->method;
  const int row = wholeWithin(y, 0, method->height - 1);
  if (row < plane->top || row >= plane->bottom) return each(SPOILT);
  Lanes values;
  if (x >= plane->left && x + LANES <= plane->right) {
    values = AS_SAMPLES(loadSamples, row * pitch + x);
  } else {
    SHARE_OUT(lane, LANES) {
      const int column = wholeWithin(x + lane, 0, method->width - 1);
      const bool isFilling = column < plane->left || column >= plane->right;
      box->shared->spare[lane] = isFilling ? SPOILT : AS_SAMPLES(loadSample, row * pitch + column);
    }
    values = load(box->shared->spare);
  }
  return whereLess(values * values, each(SPOILT * SPOILT), values, each(SPOILT));
}

/// Catmull and Rom's weight for a sample at `distance`, which blurs a spot far less than a straight line would.
INLINE float cubicWeight(float distance) {
  const float d = apart(distance, 0.0f);
  return d < 1.0f ? 1.0f + d * d * (1.5f * d - 2.5f) : 2.0f + d * (d * (2.5f - 0.5f * d) - 4.0f);
}

/// Takes the lamp's flicker and the stage's motion out of one row of one frame.
INLINE void steadyRow(const Box* box, GLOBAL const void* frame, int pitch, int planeIndex, int y) {
  SETTINGS Method* const method = box->method;
  const Plane plane = box->planes[planeIndex];
  const int wholeX = roundedDown(plane.shiftX);
  const int wholeY = roundedDown(plane.shiftY);
  const bool isShifted = plane.shiftX != 0.0f || plane.shiftY != 0.0f;
  for (int x = -LANES; x < method->pitch - LANES; x += LANES) {
    Lanes value = rawRow(box, frame, pitch, &plane, x + wholeX, y + wholeY);
    Lanes highest = value;
    if (isShifted) {
      value = each(0.0f);
      for (int j = wholeY - 1; j <= wholeY + 2; ++j) {
        for (int i = wholeX - 1; i <= wholeX + 2; ++i) {
          const Lanes sample = rawRow(box, frame, pitch, &plane, x + i, y + j);
          value = value + cubicWeight((float)i - plane.shiftX) * cubicWeight((float)j - plane.shiftY) * sample;
          highest = larger(highest, sample);
        }
      }
    }
    value = whereLess(highest, each(method->ceiling), plane.gain * value + plane.offset, each(method->saturated));
    store(box->light + voxel(box, x, y, planeIndex), whereLess(highest, each(SPOILT), value, each(SPOILT)));
  }
}
