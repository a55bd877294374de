// Random numbers that are the same with every C++ library. The standard fixes std::mt19937, but not its distributions.
#pragma once

#include <cmath>
#include <numbers>
#include <random>

namespace framepeak::draw {

/// Between the two, and never either.
inline double uniform(std::mt19937& random, double low = 0, double high = 1) {
  return low + (high - low) * (static_cast<double>(random()) + 0.5) * 0x1p-32;
}

inline double exponential(std::mt19937& random, double rate) {
  return -std::log(uniform(random)) / rate;
}

/// By Box and Muller's method.
inline double normal(std::mt19937& random, double mean = 0, double deviation = 1) {
  const double radius = std::sqrt(2 * exponential(random, 1));
  return mean + deviation * radius * std::cos(uniform(random, 0, 2 * std::numbers::pi));
}

/// Takes the chances of the counts off a uniform number until it is used up, from the likeliest count outwards.
inline int poisson(std::mt19937& random, double mean) {
  if (mean <= 0) return 0;
  const int likeliest = static_cast<int>(mean);
  double above = std::exp(likeliest * std::log(mean) - mean - std::lgamma(likeliest + 1));
  double below = above;
  double left = uniform(random) - above;
  for (int step = 1; left > 0 && above > 0; ++step) {
    above *= mean / (likeliest + step);
    if ((left -= above) <= 0) return likeliest + step;
    below *= (likeliest - step + 1) / mean;
    if ((left -= below) <= 0) return likeliest - step;
  }
  return likeliest;
}

}  // namespace framepeak::draw
