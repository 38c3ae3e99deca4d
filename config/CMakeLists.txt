# What `cmake --install` installs beside the solver, and the Debian package made of it.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME service)

install(TARGETS bot24)

# The manual keeps its layout, so that its links work.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
file(GLOB readmes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README*.md)
install(FILES ${readmes} ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY catalogues DESTINATION ${CMAKE_INSTALL_DOCDIR}/config)
install(FILES bot24.example.toml nginx.conf DESTINATION ${CMAKE_INSTALL_DOCDIR}/config)

# The service's settings name the store in full, so that `bot24 backup` works from any folder.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bot24.example.toml)
file(READ bot24.example.toml example)
string(REPLACE [[#url = "bot24.db"]] [[url = "/var/lib/bot24/bot24.db"]] example "${example}")
set(settings ${CMAKE_CURRENT_BINARY_DIR}/bot24.toml)
file(CONFIGURE OUTPUT ${settings} CONTENT "@example@" @ONLY)
install(FILES ${settings} DESTINATION ${CMAKE_INSTALL_DATADIR}/bot24)

# The unit is filled in while installing, when the prefix is known for sure.
set(unit ${CMAKE_CURRENT_BINARY_DIR}/bot24.service)
install(CODE "
  get_filename_component(program \"${CMAKE_INSTALL_BINDIR}/bot24\" ABSOLUTE
                         BASE_DIR \"\${CMAKE_INSTALL_PREFIX}\")
  configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/bot24.service.in\" \"${unit}\" @ONLY)")
install(FILES ${unit} DESTINATION lib/systemd/system)

# Only a package may write to /etc: dpkg keeps an operator's changes, and CMake would not.
install(FILES ${settings} DESTINATION /etc/bot24 PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ
        COMPONENT debian EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} bot24 service /
                                 ${PROJECT_BINARY_DIR} bot24 debian /)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/folder_modes.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT bot24 CACHE STRING "The package's maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "chat bot and web game for the 24 game")
set(CPACK_PACKAGE_DESCRIPTION
    "Make 24 from four numbers. bot24 solves hands, runs rounds and sends a daily
puzzle, on WeChat, Telegram, QQ, WeCom, the web and an HTTP API.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "adduser, ca-certificates, tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS tzdata-legacy)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
