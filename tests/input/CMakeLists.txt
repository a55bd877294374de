find_package(TIFF 4.5 REQUIRED)

set(libraries framepeak_input framepeak_tiff_builder)
framepeak_test(input_pixels SOURCES pixels_test.cpp LIBRARIES ${libraries} TIFF::TIFF LABELS threads)
framepeak_test(input_damage SOURCES damage_test.cpp
  LIBRARIES ${libraries} TIFF::TIFF ${ZSTD_LIBRARY} ${LZMA_LIBRARY})
framepeak_test(input_programs SOURCES programs_test.cpp LIBRARIES ${libraries} TIFF::TIFF)
foreach(topic calibration dialects ome series names folders corpus)
  framepeak_test(input_${topic} SOURCES ${topic}_test.cpp LIBRARIES ${libraries})
endforeach()
set_tests_properties(input_corpus PROPERTIES SKIP_REGULAR_EXPRESSION "FRAMEPEAK_CORPUS is not set")

if(FRAMEPEAK_WINDOW)
  framepeak_test(input_dialogs SOURCES dialogs_test.cpp LIBRARIES framepeak_gui_driver)
endif()
