add_subdirectory(figures)

framepeak_library(ui FOLDERS . EXCEPT figures)
set_target_properties(framepeak_ui PROPERTIES AUTOMOC ON)
target_link_libraries(framepeak_ui PUBLIC framepeak_figures framepeak_diagnostics framepeak_output framepeak_input Qt6::Widgets)
qt_add_resources(framepeak_ui icons PREFIX / BASE ../resources FILES ../resources/icons/framepeak.png)
file(GLOB_RECURSE help CONFIGURE_DEPENDS ../docs/*.md ../docs/*.png)
qt_add_resources(framepeak_ui help PREFIX / BASE .. FILES ${help} ../README.md ../CONTRIBUTING.md ../CHANGELOG.md)
