#include "terminal/emulator.h"

#include "base/text.h"

#include <QHash>
#include <QRegularExpression>

#include <vterm.h>

namespace sq {

struct EmulatorCallbacks
{
    static Emulator &of(void *user) { return *static_cast<Emulator *>(user); }

    static int damage(VTermRect rect, void *user)
    {
        emit of(user).rowsChanged(rect.start_row, rect.end_row - 1);
        return 1;
    }

    static int moveCursor(VTermPos now, VTermPos before, int, void *user)
    {
        emit of(user).rowsChanged(std::min(now.row, before.row), std::max(now.row, before.row));
        return 1;
    }

    static int setProperty(VTermProp property, VTermValue *value, void *user)
    {
        Emulator &emulator = of(user);
        if (property == VTERM_PROP_MOUSE)
            emulator.m_wantsMouse = value->number != VTERM_PROP_MOUSE_NONE;
        if (property == VTERM_PROP_CURSORVISIBLE) {
            emulator.m_cursorVisible = value->boolean != 0;
            emit emulator.rowsChanged(emulator.cursor().y(), emulator.cursor().y());
        }
        return 1;
    }

    static void output(const char *bytes, size_t size, void *user)
    {
        emit of(user).output(QByteArray(bytes, qsizetype(size)));
    }
};

namespace {

constexpr qsizetype longestSequence = qsizetype(4) * 1024 * 1024;
constexpr qsizetype mostParameters = 16;

int colourOf(VTermScreen *screen, VTermColor colour)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(&colour) || VTERM_COLOR_IS_DEFAULT_BG(&colour))
        return Cell::defaultColour;
    if (VTERM_COLOR_IS_INDEXED(&colour) && colour.indexed.idx < 16)
        return Cell::paletteColour(colour.indexed.idx);
    vterm_screen_convert_color_to_rgb(screen, &colour);
    return colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue;
}

VTermModifier modifierOf(Qt::KeyboardModifiers modifiers)
{
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the values are flags.
    return VTermModifier((modifiers & Qt::ShiftModifier ? VTERM_MOD_SHIFT : 0)
                         | (modifiers & Qt::AltModifier ? VTERM_MOD_ALT : 0)
                         | (modifiers & Qt::ControlModifier ? VTERM_MOD_CTRL : 0));
}

/// libvterm knows no dim text, so that travels as its second font.
QByteArray withDimAsFont(const QByteArray &parameters)
{
    QByteArrayList codes = parameters.split(';');
    for (qsizetype at = 0; at < codes.size(); ++at) {
        if (codes[at] == "38" || codes[at] == "48" || codes[at] == "58")
            at += codes.value(at + 1) == "5" ? 2 : 4;
        else if (codes[at] == "2")
            codes[at] = "11";
        else if (codes[at] == "22")
            codes[at] = "22;10";
    }
    return codes.join(';');
}

/// The end of the control sequence or command that starts at `at`, or -1 if more must come.
qsizetype endOfSequence(const QByteArray &bytes, qsizetype at)
{
    if (at + 1 == bytes.size())
        return -1;
    const char kind = bytes[at + 1];
    if (kind != '[' && kind != ']')
        return at + 2;
    for (qsizetype end = at + 2; end < bytes.size(); ++end) {
        if (kind == '[' ? bytes[end] >= '@'
                        : bytes[end] == '\a' || (bytes[end] == '\\' && bytes[end - 1] == '\x1b'))
            return end + 1;
    }
    return -1;
}

/// How many bytes at the end are the start of a character.
qsizetype unfinishedCharacter(const QByteArray &bytes)
{
    for (qsizetype length = 1; length <= std::min<qsizetype>(3, bytes.size()); ++length) {
        if (const int ones = std::countl_one(uchar(bytes[bytes.size() - length])); ones != 1)
            return ones > length ? length : 0;
    }
    return 0;
}

} // namespace

Emulator::Emulator(QSize cells)
    : m_terminal(vterm_new(std::max(cells.height(), 2), std::max(cells.width(), 2)))
{
    static const VTermScreenCallbacks callbacks{.damage = EmulatorCallbacks::damage,
                                                .movecursor = EmulatorCallbacks::moveCursor,
                                                .settermprop = EmulatorCallbacks::setProperty};
    vterm_set_utf8(m_terminal, 1);
    vterm_output_set_callback(m_terminal, EmulatorCallbacks::output, this);
    VTermScreen *screen = vterm_obtain_screen(m_terminal);
    vterm_screen_set_callbacks(screen, &callbacks, this);
    vterm_screen_set_damage_merge(screen, VTERM_DAMAGE_SCROLL);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

Emulator::~Emulator()
{
    vterm_free(m_terminal);
}

/// Adds what libvterm 0.1 lacks, and keeps from it what crashes it.
QByteArray Emulator::translate(const QByteArray &bytes)
{
    const QByteArray all = std::exchange(m_unfinished, {}) + bytes;
    QByteArray translated;
    qsizetype done = 0;
    for (qsizetype at = all.indexOf('\x1b'); at >= 0; at = all.indexOf('\x1b', done)) {
        translated += QByteArrayView(all).sliced(done, at - done);
        done = endOfSequence(all, at);
        if (done < 0) {
            m_unfinished = all.size() - at < longestSequence ? all.mid(at) : QByteArray();
            return translated;
        }
        QByteArray sequence = all.mid(at, done - at);
        if (sequence.startsWith("\x1b[") && sequence.endsWith('m'))
            sequence = sequence[2] == '>'
                           ? QByteArray()
                           : "\x1b[" + withDimAsFont(sequence.sliced(2).chopped(1)) + 'm';
        if (sequence.startsWith("\x1b]52;")) {
            if (const QByteArray text = QByteArray::fromBase64(sequence.split(';').value(2));
                !text.isEmpty())
                emit copied(QString::fromUtf8(text));
        } else if (sequence.count(';') + sequence.count(':') < mostParameters) {
            translated += sequence;
        }
    }
    const QByteArray rest = all.mid(done);
    m_unfinished = rest.last(unfinishedCharacter(rest));
    return translated + rest.chopped(m_unfinished.size());
}

void Emulator::feed(const QByteArray &bytes)
{
    const QByteArray translated = translate(bytes);
    vterm_input_write(m_terminal, translated.constData(), translated.size());
    vterm_screen_flush_damage(vterm_obtain_screen(m_terminal));
}

void Emulator::resize(QSize cells)
{
    // libvterm 0.1 keeps a scroll region that lies outside a smaller screen.
    constexpr std::string_view wholeScreen = "\x1b[r";
    vterm_input_write(m_terminal, wholeScreen.data(), wholeScreen.size());
    vterm_set_size(m_terminal, std::max(cells.height(), 2), std::max(cells.width(), 2));
}

QSize Emulator::size() const
{
    QSize cells;
    vterm_get_size(m_terminal, &cells.rheight(), &cells.rwidth());
    return cells;
}

QPoint Emulator::cursor() const
{
    VTermPos position;
    vterm_state_get_cursorpos(vterm_obtain_state(m_terminal), &position);
    return {position.col, position.row};
}

Cell Emulator::cell(QPoint position) const
{
    VTermScreen *screen = vterm_obtain_screen(m_terminal);
    VTermScreenCell raw;
    if (vterm_screen_get_cell(screen, {position.y(), position.x()}, &raw) == 0)
        return {};
    Cell cell{.width = raw.chars[0] == uint32_t(-1) ? 0
                       : raw.width == 2             ? 2
                                                    : 1,
              .foreground = colourOf(screen, raw.fg),
              .background = colourOf(screen, raw.bg),
              .bold = raw.attrs.bold != 0,
              .dim = raw.attrs.font == 1,
              .italic = raw.attrs.italic != 0,
              .underline = raw.attrs.underline != 0,
              .strike = raw.attrs.strike != 0,
              .inverse = raw.attrs.reverse != 0};
    for (const uint32_t character : raw.chars) {
        if (character == 0 || character == ' ' || cell.width == 0)
            break;
        cell.text += QChar::fromUcs4(character);
    }
    return cell;
}

QString Emulator::text(QPoint from, QPoint to) const
{
    static const QRegularExpression trailing(" +$");
    QStringList rows;
    for (int row = from.y(); row <= to.y(); ++row) {
        QString text;
        for (int column = row == from.y() ? from.x() : 0;
             column < (row == to.y() ? to.x() : size().width()); ++column) {
            if (const Cell one = cell({column, row}); one.width > 0)
                text += one.text.isEmpty() ? " " : one.text;
        }
        rows << text.remove(trailing);
    }
    return rows.join('\n');
}

QString Emulator::linkAt(QPoint position) const
{
    static const QRegularExpression address(R"(https?://[^\s<>"'`]*[^\s<>"'`.,;:!?)\]])");
    const int columns = size().width();
    QString screen;
    for (int index = 0; index < columns * size().height(); ++index) {
        const QString text = cell({index % columns, index / columns}).text;
        screen += text.size() == 1 && text[0].unicode() < 0x2000 ? text[0] : ' ';
    }
    const int wanted = (position.y() * columns) + position.x();
    for (const QRegularExpressionMatch &match : address.globalMatch(screen)) {
        if (match.capturedStart() <= wanted && wanted < match.capturedEnd())
            return match.captured();
    }
    return {};
}

bool Emulator::pressKey(int key, Qt::KeyboardModifiers modifiers, const QString &text)
{
    static const QHash<int, VTermKey> special{
        {Qt::Key_Tab, VTERM_KEY_TAB},       {Qt::Key_Backtab, VTERM_KEY_TAB},
        {Qt::Key_Up, VTERM_KEY_UP},         {Qt::Key_Down, VTERM_KEY_DOWN},
        {Qt::Key_Left, VTERM_KEY_LEFT},     {Qt::Key_Right, VTERM_KEY_RIGHT},
        {Qt::Key_Insert, VTERM_KEY_INS},    {Qt::Key_Delete, VTERM_KEY_DEL},
        {Qt::Key_Home, VTERM_KEY_HOME},     {Qt::Key_End, VTERM_KEY_END},
        {Qt::Key_PageUp, VTERM_KEY_PAGEUP}, {Qt::Key_PageDown, VTERM_KEY_PAGEDOWN}};
    const QByteArray meta = modifiers & Qt::AltModifier ? "\x1b" : "";
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        // Agents take Alt+Enter for a new line, and tmux passes that on whatever they ask
        // for.
        emit output(modifiers & (Qt::ShiftModifier | Qt::AltModifier) ? "\x1b\r" : "\r");
    } else if (key == Qt::Key_Backspace) {
        emit output(meta + (modifiers & Qt::ControlModifier ? '\x17' : '\x7f'));
    } else if (key == Qt::Key_Escape) {
        emit output("\x1b");
    } else if (special.contains(key)) {
        vterm_keyboard_key(m_terminal, special[key], modifierOf(modifiers));
    } else if (key >= Qt::Key_F1 && key <= Qt::Key_F12) {
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): function keys are a range.
        vterm_keyboard_key(m_terminal, VTermKey(VTERM_KEY_FUNCTION(key - Qt::Key_F1 + 1)),
                           modifierOf(modifiers));
    } else if (modifiers & Qt::ControlModifier
               && (key == Qt::Key_Space || (key >= Qt::Key_At && key <= Qt::Key_Underscore))) {
        emit output(meta + char(key & 0x1f));
    } else if (!text.isEmpty()) {
        emit output(meta + text.toUtf8());
    } else {
        return false;
    }
    return true;
}

void Emulator::paste(const QString &text)
{
    const QByteArray clean = QByteArray::fromStdString(
        withoutControls(QString(text).replace("\r\n", "\n").replace('\r', '\n').toStdString()));
    vterm_keyboard_start_paste(m_terminal);
    emit output(QByteArray(clean).replace('\n', '\r'));
    vterm_keyboard_end_paste(m_terminal);
}

void Emulator::useMouse(QPoint position, int button, bool pressed, Qt::KeyboardModifiers modifiers)
{
    // libvterm 0.1 reports clicks even when nobody has asked for them.
    if (!m_wantsMouse)
        return;
    vterm_mouse_move(m_terminal, position.y(), position.x(), modifierOf(modifiers));
    if (button != 0)
        vterm_mouse_button(m_terminal, button, pressed, modifierOf(modifiers));
}

void Emulator::setFocused(bool focused)
{
    (focused ? vterm_state_focus_in : vterm_state_focus_out)(vterm_obtain_state(m_terminal));
}

} // namespace sq
