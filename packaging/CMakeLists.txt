set(generated ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT sidequest.1.gz sidequest-cli.1.gz changelog.gz completion/sidequest-cli
    COMMAND gzip -9nc ${CMAKE_CURRENT_SOURCE_DIR}/sidequest.1 > sidequest.1.gz
    COMMAND gzip -9nc ${CMAKE_CURRENT_SOURCE_DIR}/changelog > changelog.gz
    COMMAND sidequest-cli manual | gzip -9n > sidequest-cli.1.gz
    COMMAND ${CMAKE_COMMAND} -E make_directory completion
    COMMAND sidequest-cli completion > completion/sidequest-cli
    DEPENDS sidequest-cli sidequest.1 changelog)
add_custom_target(manuals ALL DEPENDS sidequest.1.gz)

set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS sidequest-cli COMPONENT cli)
install(FILES ${generated}/sidequest-cli.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT cli)
install(FILES ${generated}/completion/sidequest-cli DESTINATION ${share}/bash-completion/completions COMPONENT cli)

install(TARGETS sidequest COMPONENT window)
install(FILES ${generated}/sidequest.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT window)
install(FILES sidequest.desktop DESTINATION ${share}/applications COMPONENT window)
install(FILES io.sidequest.Sidequest.metainfo.xml DESTINATION ${share}/metainfo COMPONENT window)
install(FILES ../resources/icons/sidequest.svg DESTINATION ${share}/icons/hicolor/scalable/apps COMPONENT window)

function(sidequest_install_docs package component)
    set(place DESTINATION ${share}/doc/${package} COMPONENT ${component})
    install(FILES ../LICENSE ${place} RENAME copyright)
    install(FILES ../README.md ${generated}/changelog.gz ${place})
    install(DIRECTORY ../docs ${place})
endfunction()
sidequest_install_docs(sidequest-cli cli)
sidequest_install_docs(sidequest window)

# Linked libraries are found by dpkg-shlibdeps. These are programs and plugins.
set(CPACK_DEBIAN_CLI_PACKAGE_NAME sidequest-cli)
set(CPACK_DEBIAN_CLI_PACKAGE_DEPENDS "git (>= 1:2.38), tmux, libqt6sql6-sqlite")
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS openssh-client)
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS "gh, libsecret-1-0")
# Before 0.2.0, the one package had both programs.
set(CPACK_DEBIAN_CLI_PACKAGE_BREAKS "sidequest (<< 0.2.0)")
set(CPACK_DEBIAN_CLI_PACKAGE_REPLACES "sidequest (<< 0.2.0)")

set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME sidequest)
set(needed "sidequest-cli (= ${PROJECT_VERSION})" qt6-qpa-plugins)
if(NOT TARGET KF6::SyntaxHighlighting)
    list(APPEND needed libkf5syntaxhighlighting-tools)
endif()
list(JOIN needed ", " CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_WINDOW_PACKAGE_RECOMMENDS
    "fonts-dejavu-core, fonts-noto-color-emoji, libsecret-1-0, qt6-translations-l10n, qt6-wayland")
set(CPACK_DEBIAN_WINDOW_PACKAGE_SUGGESTS fonts-noto-cjk)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sidequest)
set(CPACK_PACKAGE_CONTACT "The Sidequest project <packages@sidequest.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "quest log for people who run coding agents")
set(about
    "Sidequest turns the conversation of one coding agent into a short document,
and puts that in front of the next. It works with Claude Code, Codex,
Gemini, OpenCode, Copilot CLI, pi and Qwen Code, and needs no API key.")
set(CPACK_DEBIAN_WINDOW_DESCRIPTION "${about}\n\nThis package has the window.")
set(CPACK_DEBIAN_CLI_DESCRIPTION "${about}\n\nThis package has the command line, and is all that a server needs.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
