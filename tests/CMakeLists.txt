# Each test_*.c is one program; support/ holds what they share.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BLITSMITH_COMMAND="$<TARGET_FILE:blitsmith>")
target_link_libraries(test_support PUBLIC blitsmith_library)

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} blitsmith)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT G_SLICE=always-malloc)
endforeach()
target_link_libraries(test_z80 PRIVATE z80ex)
