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
install(TARGETS sidequest sidequest-cli)
install(FILES sidequest.desktop DESTINATION ${share}/applications)
install(FILES io.sidequest.Sidequest.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES ../resources/icons/sidequest.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES ${generated}/sidequest.1.gz ${generated}/sidequest-cli.1.gz
    DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/completion/sidequest-cli DESTINATION ${share}/bash-completion/completions)
install(FILES ../LICENSE DESTINATION ${share}/doc/sidequest RENAME copyright)
install(FILES ../README.md ${generated}/changelog.gz DESTINATION ${share}/doc/sidequest)
install(DIRECTORY ../docs DESTINATION ${share}/doc/sidequest)

# Linked libraries are found by dpkg-shlibdeps. These are programs and plugins.
set(needed "git (>= 1:2.38)" tmux libqt6sql6-sqlite qt6-qpa-plugins)
if(NOT TARGET KF6::SyntaxHighlighting)
    list(APPEND needed libkf5syntaxhighlighting-tools)
endif()
list(JOIN needed ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "fonts-dejavu-core, fonts-noto-color-emoji, libsecret-1-0, qt6-translations-l10n, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk, gh")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sidequest)
set(CPACK_PACKAGE_CONTACT "The Sidequest project <packages@sidequest.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "quest log for people who run coding agents")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Sidequest turns the conversation of one coding agent into a short document,
and puts that in front of the next. It works with Claude Code, Codex,
Gemini, OpenCode, Copilot CLI, pi and Qwen Code, and needs no API key.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
