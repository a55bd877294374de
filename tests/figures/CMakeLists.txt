framepeak_cli_test(pictures)
framepeak_cli_test(files)
framepeak_cli_test(advice)
framepeak_test(figures_window SOURCES window_test.cpp LIBRARIES framepeak_ui framepeak_wiring)
