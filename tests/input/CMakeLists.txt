find_package(TIFF 4.5 REQUIRED)

set(libraries framepeak_input framepeak_tiff_builder)
framepeak_test(input_pixels SOURCES pixels_test.cpp LIBRARIES ${libraries} TIFF::TIFF LABELS threads)
foreach(topic dialects ome series corpus)
  framepeak_test(input_${topic} SOURCES ${topic}_test.cpp LIBRARIES ${libraries})
endforeach()
