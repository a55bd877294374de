add_library(framepeak_ui STATIC
  look.cpp main_window.cpp menus.cpp wording.cpp
  session/preferences.cpp session/results.cpp session/session.cpp session/session_jobs.cpp session/worker.cpp
  views/pane.cpp views/panes.cpp views/picture.cpp views/race_chart.cpp views/raster.cpp views/timeline.cpp
  views/viewport.h panels/maxima_model.h
  panels/frame_bar.cpp panels/messages.cpp panels/results_panel.cpp panels/settings_bar.cpp panels/welcome.cpp
  dialogs/export_dialog.cpp dialogs/race_dialog.cpp dialogs/reports.cpp dialogs/setting_dialogs.cpp)
set_target_properties(framepeak_ui PROPERTIES AUTOMOC ON)
target_link_libraries(framepeak_ui PUBLIC framepeak_pipeline framepeak_export framepeak_io Qt6::Widgets)
qt_add_resources(framepeak_ui icons PREFIX / BASE ../resources FILES ../resources/icons/framepeak.png)
