add_library(framepeak_tables STATIC tables.cpp)
target_link_libraries(framepeak_tables PUBLIC framepeak_analysis)

framepeak_test(answers SOURCES answers_test.cpp LIBRARIES framepeak_tables)
framepeak_test(curves SOURCES curves_test.cpp LIBRARIES framepeak_tables)

add_executable(bench_answers bench_answers.cpp)
target_link_libraries(bench_answers PRIVATE framepeak_tables)
