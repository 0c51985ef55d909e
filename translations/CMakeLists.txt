find_package(Qt6 REQUIRED COMPONENTS LinguistTools)
qt_add_translation(compiled sidequest_en.ts sidequest_zh_CN.ts OPTIONS -silent)
qt_add_resources(sq_base translations PREFIX /i18n BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
