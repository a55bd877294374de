# Everything that paints, without widgets, so that the command line can use it too.
find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)
find_package(GIF 5 REQUIRED)

framepeak_library(figures FOLDERS .)
target_link_libraries(framepeak_figures PUBLIC framepeak_model Qt6::Gui PRIVATE GIF::GIF)
