find_package(CLI11 2.1 REQUIRED)

add_executable(framepeak-cli
  main.cpp command_line.cpp console.cpp flags.cpp interruption.cpp options.cpp
  commands/check.cpp
  commands/compare.cpp
  commands/devices.cpp
  commands/filter.cpp
  commands/info.cpp
  commands/merge.cpp
  commands/probe.cpp
  commands/run.cpp
  commands/sample.cpp)
target_link_libraries(framepeak-cli PRIVATE framepeak_backends framepeak_export CLI11::CLI11)
