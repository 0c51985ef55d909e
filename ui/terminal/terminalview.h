#pragma once

#include "base/process.h"
#include "terminal/cellpainter.h"
#include "terminal/pseudoterminal.h"

#include <QTimer>
#include <QWidget>

namespace sq {

/// Shows a program in a terminal, and passes it the keyboard and the mouse.
class TerminalView : public QWidget
{
    Q_OBJECT

public:
    explicit TerminalView(QWidget *parent = nullptr);

    /// Ends whatever it showed before.
    Result<> run(const Command &command);
    void detach();
    bool isAttached() const { return m_pty != nullptr; }
    const Emulator &emulator() const { return *m_emulator; }
    QString screenText() const;
    QRect cellRect(QPoint cell) const;

    qreal fontSize() const { return m_painter.font().pointSizeF(); }
    void setFontSize(qreal points);
    QFont cellFont() const { return m_painter.font(); }
    /// Empty for the system's fixed one.
    void setFontFamily(const QString &family);
    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

signals:
    void historyRequested();
    void fontSizeChanged(qreal points);
    void finished();

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    bool focusNextPrevChild(bool) override { return false; }

private:
    QSize cellsThatFit() const;
    void fitGrid();
    QPoint cellAt(QPointF position) const;
    /// Counting from the top left, row by row.
    int boundaryAt(QPointF position) const;
    QString selectedText() const;
    void select(int anchor, int end);
    bool forwardMouse(const QMouseEvent &event);
    bool runOwnKey(const QKeyEvent &event);
    void showMenu(QPoint position);
    void paintCursor(QPainter &painter) const;

    CellPainter m_painter;
    std::unique_ptr<Emulator> m_emulator;
    std::unique_ptr<Pty> m_pty;
    QRect m_dirty;
    QTimer m_frame;
    QString m_family;
    QString m_preedit;
    int m_anchor = 0;
    int m_end = 0;
    int m_wheel = 0;
};

} // namespace sq
