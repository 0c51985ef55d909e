#pragma once

#include <QObject>
#include <QPoint>
#include <QSize>

struct VTerm;

namespace sq {

struct Cell
{
    /// 0xRRGGBB, or one of these.
    static constexpr int defaultColour = -1;
    static constexpr int paletteColour(int index) { return -2 - index; }

    QString text;  ///< Empty for a blank.
    int width = 1; ///< 0 for the right half of a wide character.
    int foreground = defaultColour;
    int background = defaultColour;
    bool bold = false;
    bool dim = false;
    bool italic = false;
    bool underline = false;
    bool strike = false;
    bool inverse = false;
};

/// Turns a program's bytes into cells, and keys and clicks into bytes, through libvterm.
class Emulator : public QObject
{
    Q_OBJECT

public:
    explicit Emulator(QSize cells);
    ~Emulator() override;
    Q_DISABLE_COPY_MOVE(Emulator)

    void feed(const QByteArray &bytes);
    void resize(QSize cells);
    QSize size() const;

    Cell cell(QPoint position) const;
    /// From one cell up to another, without the spaces that end rows.
    QString text(QPoint from, QPoint to) const;
    /// The web address that covers the cell, even across rows, or an empty string.
    QString linkAt(QPoint position) const;
    QPoint cursor() const;
    bool cursorVisible() const { return m_cursorVisible; }
    bool wantsMouse() const { return m_wantsMouse; }

    /// `key` is a Qt::Key. Returns false for one that means nothing to a terminal.
    bool pressKey(int key, Qt::KeyboardModifiers modifiers, const QString &text);
    /// In brackets if the program asked for that, and without control characters.
    void paste(const QString &text);
    /// Buttons 1 to 3 are left, middle and right; 4 and 5 are the wheel. 0 only moves.
    void useMouse(QPoint position, int button, bool pressed, Qt::KeyboardModifiers modifiers);
    void setFocused(bool focused);

signals:
    void output(const QByteArray &bytes);
    void rowsChanged(int first, int last);
    void copied(const QString &text);

private:
    friend struct EmulatorCallbacks;
    QByteArray translate(const QByteArray &bytes);

    VTerm *m_terminal;
    QByteArray m_unfinished; ///< The start of an escape sequence or character.
    bool m_cursorVisible = true;
    bool m_wantsMouse = false;
};

} // namespace sq
