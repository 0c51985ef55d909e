# Precompiled headers are built once per kind and shared. A target must have the same Qt
# definitions as the header it reuses, so the per-module ones are left out everywhere.
foreach(module Core DBus Gui Network Sql Svg Widgets)
    get_target_property(definitions Qt6::${module} INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER definitions EXCLUDE REGEX "^QT_[A-Z]+_LIB$")
    set_target_properties(Qt6::${module} PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
endforeach()

function(sidequest_pch name module)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/pch.cpp CONTENT "")
    add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/pch.cpp)
    set_target_properties(${name} PROPERTIES AUTOMOC OFF)
    target_link_libraries(${name} PRIVATE ${module})
    target_precompile_headers(${name} PRIVATE <algorithm> <expected> <functional> <memory>
        <QCoreApplication> <QDateTime> <QDir> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject>
        <QProcess> <QRegularExpression> <QSet> <QThread> <QTimer> <QUrl> ${ARGN})
endfunction()

if(SIDEQUEST_PCH)
    sidequest_pch(pch_core Qt6::Core)
    sidequest_pch(pch_widgets Qt6::Widgets <QApplication> <QBoxLayout> <QComboBox> <QDialog>
        <QFuture> <QLabel> <QLineEdit> <QMenu> <QPainter> <QPushButton> <QTextBrowser> <QTreeWidget>)
    target_compile_definitions(pch_widgets PRIVATE QT_GUI_LIB QT_WIDGETS_LIB)
endif()

function(sidequest_reuse_pch target kind)
    if(kind STREQUAL "widgets")
        target_compile_definitions(${target} PRIVATE QT_GUI_LIB QT_WIDGETS_LIB)
    endif()
    if(SIDEQUEST_PCH)
        target_precompile_headers(${target} REUSE_FROM pch_${kind})
    endif()
endfunction()

# The sources of one folder and those below it.
function(sidequest_sources variable folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()
