cmake_minimum_required(VERSION 3.20)
project(blitsmith VERSION 0.1.0 LANGUAGES C)

option(BLITSMITH_CHECKED "Build the tests, with sanitizers and with warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT BLITSMITH_CHECKED)
  set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat=2 -Wundef -Wvla -Wwrite-strings)
if(BLITSMITH_CHECKED)
  add_compile_options(-O1 -g1 -Werror -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0 yaml-0.1 libpng jansson expat zlib libzstd)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
find_package(GIF REQUIRED)

# Target code, templates and the starters travel inside the program: see base/embedded.h.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src
     src/*.asm src/*.in)
file(GLOB starters CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src starters/*/*.*)
list(APPEND embedded ${starters})
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/src/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(
  OUTPUT embedded_files.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/src "-DFILES=${embedded}"
          -DOUTPUT=embedded_files.c -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded_paths} cmake/embed.cmake
  VERBATIM)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/")
add_library(blitsmith_library STATIC ${library_sources} embedded_files.c)
set_target_properties(blitsmith_library PROPERTIES OUTPUT_NAME blitsmith)
target_include_directories(blitsmith_library PUBLIC src)
target_compile_definitions(blitsmith_library PUBLIC BLITSMITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(blitsmith_library PUBLIC PkgConfig::LIBRARIES GIF::GIF m)

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(blitsmith ${command_sources})
target_link_libraries(blitsmith PRIVATE blitsmith_library PkgConfig::SDL)
add_custom_command(TARGET blitsmith POST_BUILD COMMAND blitsmith --man > blitsmith.1
                   BYPRODUCTS blitsmith.1)

if(BLITSMITH_CHECKED)
  enable_testing()
  add_subdirectory(tests)
else()
  include(cmake/install.cmake)
endif()
