// Prints the processor time of all answers for growing tables, to show that it is near linear in the rows.
#include <cstdio>
#include <ctime>

#include "tests/analysis/tables.h"

using namespace framepeak;
using namespace framepeak::test;

int main() {
  std::puts("table,events,seconds");
  for (const int events : {10'000, 100'000, 1'000'000}) {
    const std::pair<const char*, TableRecipe> recipes[] = {
        {"bleaching", {.sites = events / 4, .dyes = 4, .life = 200}},
        {"blinking", {.sites = events / 23, .on = 4, .off = 60}},
        {"crowded rings", {.sites = events, .pitch = 0, .on = 3, .off = 1500}}};
    for (const auto& [name, recipe] : recipes) {
      const std::vector<Event> table = simulateTable(recipe, 1);
      const std::clock_t start = std::clock();
      const Answers answers = answersOf(Experiment(table), {});
      std::printf("%s,%zu,%.2f\n", name, answers.front().count,
                  static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
  }
}
