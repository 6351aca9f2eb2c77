# `cmake --install`, and the Debian package that `cpack` makes of the same files.
include(GNUInstallDirs)
install(TARGETS blitsmith)
install(FILES ${PROJECT_BINARY_DIR}/blitsmith.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN out EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "the Blitsmith authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "graphics compiler for 8-bit computers")
set(CPACK_PACKAGE_DESCRIPTION "Turns pictures and maps into fast Z80 or 6502 drawing code, proves it
on a built-in machine, and writes a bootable program.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "sdcc, cc65")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pasmo")
include(CPack)
