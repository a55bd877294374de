add_executable(framepeak WIN32 main.cpp)
target_link_libraries(framepeak PRIVATE framepeak_ui framepeak_wiring)
