#pragma once

#include "common/banner.h"
#include "questlog/questlist.h"
#include "support/sandbox.h"
#include "terminal/terminalview.h"
#include "window/mainwindow.h"

#include <QAbstractButton>
#include <QApplication>
#include <QContextMenuEvent>
#include <QLabel>
#include <QMenu>
#include <QTreeView>
#include <QWindow>
#include <qtest_widgets.h>

namespace sq::test {

/// The visible widget that fits, once there is one; the test program ends if none comes.
template <typename Widget>
Widget *shown(const QWidget *within, const std::function<bool(Widget *)> &fits = {},
              const QString &what = {})
{
    Widget *found = nullptr;
    eventually([&] {
        for (Widget *widget : within->findChildren<Widget *>())
            found = !found && widget->isVisible() && (!fits || fits(widget)) ? widget : found;
        return found != nullptr;
    });
    if (!found)
        qFatal("No %s %s", Widget::staticMetaObject.className(), qPrintable(what));
    return found;
}

inline void click(const QWidget *within, const QString &text)
{
    auto *button = shown<QAbstractButton>(
        within, [&](QAbstractButton *one) { return one->text() == text && one->isEnabled(); },
        text);
    QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
}

/// Whether a visible label holds the text.
inline bool says(const QWidget *within, const QString &text)
{
    return std::ranges::any_of(within->findChildren<QLabel *>(), [&](const QLabel *label) {
        return label->isVisible() && label->text().contains(text);
    });
}

inline bool comesToSay(const QWidget *within, const QString &text)
{
    return eventually([&] { return says(within, text); });
}

/// The real window, driven by mouse and keyboard.
class Driver
{
public:
    explicit Driver(const Installation &installation) : backend(installation), window(backend)
    {
        window.resize(1280, 720); // The offscreen display is smaller.
        window.show();
        std::ignore = QTest::qWaitForWindowActive(&window);
    }

    QuestList *log() const { return shown<QuestList>(window.centralWidget()); }

    void select(const QString &quest) const
    {
        eventually([&] { return log()->model()->indexOf(quest.toLongLong()).isValid(); });
        QTest::mouseClick(log()->view()->viewport(), Qt::LeftButton, {}, placeOf(quest));
    }

    /// Holds only until events are processed, since rows move between groups.
    QPoint placeOf(const QString &quest) const
    {
        return log()->view()->visualRect(log()->model()->indexOf(quest.toLongLong())).center();
    }

    /// As a screen reader has it.
    QString rowOf(qint64 quest) const
    {
        return log()->model()->indexOf(quest).data(Qt::AccessibleTextRole).toString();
    }

    /// In the terminal that has the keyboard.
    bool comesToShow(const QString &text) const
    {
        return eventually([&] {
            const auto *view = qobject_cast<TerminalView *>(window.focusWidget());
            return view && view->screenText().contains(text);
        });
    }

    /// Right-clicks the quest and picks the entry.
    void choose(const QString &quest, const QString &entry) const
    {
        select(quest);
        QWidget *rows = log()->view()->viewport();
        // A menu takes a click only once the pointer has moved away from where it opened.
        QTest::mouseMove(window.windowHandle(), rows->mapTo(&window, placeOf(quest)));
        const QPoint place = placeOf(quest);
        QContextMenuEvent rightClick(QContextMenuEvent::Mouse, place, rows->mapToGlobal(place));
        QApplication::sendEvent(rows, &rightClick);
        auto *menu = shown<QMenu>(&window);
        for (QAction *action : menu->actions()) {
            if (action->text() == entry)
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
        }
    }

    /// To whatever has the keyboard, as a person's keys go. A new line is Enter.
    void type(const QString &text)
    {
        for (const QChar character : text) {
            QWindow *focused = QGuiApplication::focusWindow() ? QGuiApplication::focusWindow()
                                                              : window.windowHandle();
            if (character == '\n')
                QTest::keyClick(focused, Qt::Key_Return);
            else
                QTest::sendKeyEvent(QTest::Click, focused, Qt::Key(character.toUpper().unicode()),
                                    character, {});
        }
    }

    /// Once it is enabled.
    void trigger(const QString &name)
    {
        auto *action = window.findChild<QAction *>(name);
        eventually([&] { return action->isEnabled(); });
        action->trigger();
    }

    void openTab(int number) { shortcut(QString("Ctrl+%1").arg(number)); }

    void shortcut(const QString &keys)
    {
        window.activateWindow();
        std::ignore = QTest::qWaitForWindowActive(&window);
        QTest::keySequence(&window, QKeySequence(keys));
    }

    Backend backend;
    MainWindow window;
};

} // namespace sq::test
