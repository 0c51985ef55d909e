#include "terminal/terminalview.h"

#include "common/theme.h"
#include "common/widgets.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>

namespace sq {
namespace {

constexpr int margin = space::inset;
constexpr Qt::KeyboardModifiers controlShift = Qt::ControlModifier | Qt::ShiftModifier;

/// The window's shortcuts are all of kinds that mean nothing to a terminal.
bool isForWindow(const QKeyEvent &event)
{
    const int key = event.key();
    if (event.modifiers() == controlShift)
        return key != Qt::Key_C && key != Qt::Key_V && key != Qt::Key_Plus
               && key != Qt::Key_Underscore;
    return key == Qt::Key_F6
           || (event.modifiers() == Qt::ControlModifier
               && (key == Qt::Key_Comma || (key >= Qt::Key_1 && key <= Qt::Key_5)));
}

qreal usualFontSize()
{
    return fixedFont().pointSizeF() + 1;
}

} // namespace

TerminalView::TerminalView(QWidget *parent)
    : QWidget(parent), m_painter(fixedFont()), m_emulator(std::make_unique<Emulator>(QSize(80, 24)))
{
    setAccessibleName(tr("Terminal"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAttribute(Qt::WA_InputMethodEnabled);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMouseTracking(true);
    setAcceptDrops(true);
    setFontSize(usualFontSize());
    m_frame.setSingleShot(true);
    m_frame.callOnTimeout(this, [this] { update(std::exchange(m_dirty, {})); });
}

Result<> TerminalView::run(const Command &command)
{
    detach();
    QProcessEnvironment environment = command.environment;
    environment.insert("TERM", "xterm-256color");
    auto pty = std::make_unique<Pty>();
    TRY(pty->start(command.program, command.arguments, environment, cellsThatFit()));
    m_pty = std::move(pty);
    connect(m_pty.get(), &Pty::received, m_emulator.get(), &Emulator::feed);
    connect(m_pty.get(), &Pty::finished, m_pty.get(), [this] {
        m_pty.release()->deleteLater();
        emit finished();
    });
    connect(m_emulator.get(), &Emulator::output, m_pty.get(), &Pty::write);
    connect(m_emulator.get(), &Emulator::copied, this,
            [](const QString &text) { QGuiApplication::clipboard()->setText(text); });
    connect(m_emulator.get(), &Emulator::rowsChanged, this, [this](int first, int last) {
        m_dirty |= QRect(QPoint(0, cellRect({0, first}).top()),
                         QPoint(width(), cellRect({0, last}).bottom()));
        if (!m_frame.isActive())
            m_frame.start(16);
    });
    return {};
}

void TerminalView::detach()
{
    m_pty.reset();
    m_preedit.clear();
    m_emulator = std::make_unique<Emulator>(cellsThatFit());
    m_anchor = m_end = 0;
    update();
}

QString TerminalView::screenText() const
{
    const QSize size = m_emulator->size();
    return m_emulator->text({0, 0}, {size.width(), size.height() - 1});
}

void TerminalView::setFontFamily(const QString &family)
{
    m_family = family;
    setFontSize(fontSize());
}

void TerminalView::setFontSize(qreal points)
{
    QFont font = fixedFont();
    if (!m_family.isEmpty())
        font.setFamilies({m_family, font.family()});
    font.setPointSizeF(std::clamp(points, 6.0, 32.0));
    const qreal before = fontSize();
    m_painter = CellPainter(font);
    fitGrid();
    if (fontSize() != before)
        emit fontSizeChanged(fontSize());
}

QSize TerminalView::cellsThatFit() const
{
    const QSize cell = m_painter.cellSize();
    return QSize((width() - (2 * margin)) / cell.width(), (height() - (2 * margin)) / cell.height())
        .expandedTo({20, 5});
}

void TerminalView::fitGrid()
{
    if (const QSize cells = cellsThatFit(); cells != m_emulator->size()) {
        m_emulator->resize(cells);
        m_anchor = m_end = 0;
        if (m_pty)
            m_pty->resize(cells);
    }
    update();
}

void TerminalView::resizeEvent(QResizeEvent *)
{
    fitGrid();
}

QRect TerminalView::cellRect(QPoint cell) const
{
    const QSize size = m_painter.cellSize();
    return {QPoint(margin + (cell.x() * size.width()), margin + (cell.y() * size.height())), size};
}

QPoint TerminalView::cellAt(QPointF position) const
{
    const QSize cell = m_painter.cellSize();
    const QSize grid = m_emulator->size();
    return {std::clamp(int(position.x() - margin) / cell.width(), 0, grid.width() - 1),
            std::clamp(int(position.y() - margin) / cell.height(), 0, grid.height() - 1)};
}

int TerminalView::boundaryAt(QPointF position) const
{
    const QPoint cell = cellAt(position);
    return (cell.y() * m_emulator->size().width()) + cell.x()
           + (position.x() > cellRect(cell).center().x() + 1 ? 1 : 0);
}

QString TerminalView::selectedText() const
{
    const int columns = m_emulator->size().width();
    const auto [from, to] = std::minmax(m_anchor, m_end);
    return from == to ? QString()
                      : m_emulator->text({from % columns, from / columns},
                                         {((to - 1) % columns) + 1, (to - 1) / columns});
}

void TerminalView::select(int anchor, int end)
{
    if (m_anchor != m_end || anchor != end)
        update();
    m_anchor = anchor;
    m_end = end;
}

void TerminalView::paintEvent(QPaintEvent *event)
{
    QPainter painter(this);
    painter.fillRect(event->rect(), CellPainter::background());
    const int columns = m_emulator->size().width();
    const auto [from, to] = std::minmax(m_anchor, m_end);
    QList<Cell> cells(columns);
    for (int row = cellAt(event->rect().topLeft()).y();
         row <= cellAt(event->rect().bottomLeft()).y(); ++row) {
        for (int column = 0; column < columns; ++column) {
            cells[column] = m_emulator->cell({column, row});
            if (const int index = (row * columns) + column; index >= from && index < to)
                cells[column].background = 0x2c5f5a;
        }
        m_painter.paintRow(painter, cellRect({0, row}).topLeft(), cells);
    }
    paintCursor(painter);
}

void TerminalView::paintCursor(QPainter &painter) const
{
    const QRect rect = cellRect(m_emulator->cursor());
    if (!m_preedit.isEmpty()) {
        QList<Cell> cells;
        for (const char32_t character : m_preedit.toUcs4()) {
            cells << Cell{.text = QString::fromUcs4(&character, 1),
                          .width = character >= 0x2e80 ? 2 : 1,
                          .background = 0x2b3034,
                          .underline = true};
            cells.resize(cells.size() + cells.last().width - 1);
        }
        m_painter.paintRow(painter, rect.topLeft(), cells);
    } else if (m_emulator->cursorVisible() && m_pty && hasFocus()) {
        Cell cell = m_emulator->cell(m_emulator->cursor());
        cell.inverse = true;
        m_painter.paintRow(painter, rect.topLeft(), {cell});
    } else if (m_emulator->cursorVisible() && m_pty) {
        painter.setPen(CellPainter::foreground());
        painter.drawRect(rect.adjusted(0, 0, -1, -1));
    }
}

bool TerminalView::event(QEvent *event)
{
    if (const auto *key = dynamic_cast<QKeyEvent *>(event);
        key && event->type() == QEvent::ShortcutOverride && !isForWindow(*key)) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        m_emulator->setFocused(event->type() == QEvent::FocusIn);
    return QWidget::event(event);
}

bool TerminalView::runOwnKey(const QKeyEvent &event)
{
    const int key = event.key();
    const Qt::KeyboardModifiers modifiers = event.modifiers() & ~Qt::KeypadModifier;
    const bool control = modifiers.testFlag(Qt::ControlModifier);
    if (modifiers == controlShift && key == Qt::Key_C) {
        if (m_anchor != m_end)
            QGuiApplication::clipboard()->setText(selectedText());
    } else if ((modifiers == controlShift && key == Qt::Key_V)
               || (modifiers == Qt::ShiftModifier && key == Qt::Key_Insert)) {
        m_emulator->paste(QGuiApplication::clipboard()->text());
    } else if (modifiers == Qt::ShiftModifier && key == Qt::Key_PageUp) {
        emit historyRequested();
    } else if (control
               && (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus
                   || key == Qt::Key_0)) {
        setFontSize(key == Qt::Key_0 ? usualFontSize()
                                     : fontSize() + (key == Qt::Key_Minus ? -1 : 1));
    } else {
        return false;
    }
    return true;
}

void TerminalView::keyPressEvent(QKeyEvent *event)
{
    if (!runOwnKey(*event) && !isForWindow(*event)
        && m_emulator->pressKey(event->key(), event->modifiers(), event->text()))
        select(0, 0);
}

void TerminalView::inputMethodEvent(QInputMethodEvent *event)
{
    m_emulator->pressKey(0, {}, event->commitString());
    m_preedit = event->preeditString();
    update();
}

QVariant TerminalView::inputMethodQuery(Qt::InputMethodQuery query) const
{
    return query == Qt::ImCursorRectangle ? cellRect(m_emulator->cursor())
                                          : QWidget::inputMethodQuery(query);
}

bool TerminalView::forwardMouse(const QMouseEvent &event)
{
    if (!m_emulator->wantsMouse() || event.modifiers() & Qt::ShiftModifier)
        return false;
    const int button = event.button() == Qt::LeftButton     ? 1
                       : event.button() == Qt::MiddleButton ? 2
                                                            : 0;
    m_emulator->useMouse(cellAt(event.position()), button,
                         event.type() != QEvent::MouseButtonRelease, event.modifiers());
    return true;
}

void TerminalView::mousePressEvent(QMouseEvent *event)
{
    const QString link = event->modifiers() & Qt::ControlModifier
                             ? m_emulator->linkAt(cellAt(event->position()))
                             : QString();
    if (event->button() == Qt::RightButton)
        showMenu(event->pos());
    else if (!link.isEmpty())
        QDesktopServices::openUrl(link);
    else if (forwardMouse(*event))
        select(0, 0);
    else if (event->button() == Qt::MiddleButton)
        m_emulator->paste(QGuiApplication::clipboard()->text(QClipboard::Selection));
    else
        select(boundaryAt(event->position()), boundaryAt(event->position()));
}

void TerminalView::mouseMoveEvent(QMouseEvent *event)
{
    const bool overLink = event->modifiers() & Qt::ControlModifier
                          && !m_emulator->linkAt(cellAt(event->position())).isEmpty();
    setCursor(overLink ? Qt::PointingHandCursor : Qt::IBeamCursor);
    if (!forwardMouse(*event) && event->buttons() & Qt::LeftButton)
        select(m_anchor, boundaryAt(event->position()));
}

void TerminalView::mouseReleaseEvent(QMouseEvent *event)
{
    if (QClipboard *clipboard = QGuiApplication::clipboard();
        !forwardMouse(*event) && m_anchor != m_end && clipboard->supportsSelection())
        clipboard->setText(selectedText(), QClipboard::Selection);
}

void TerminalView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (forwardMouse(*event))
        return;
    const QPoint cell = cellAt(event->position());
    const int columns = m_emulator->size().width();
    const auto isInWord = [&](int column) {
        const Cell one = m_emulator->cell({column, cell.y()});
        return column >= 0 && column < columns && (one.width == 0 || !one.text.isEmpty());
    };
    int first = cell.x();
    int end = cell.x();
    while (isInWord(first) && isInWord(first - 1))
        --first;
    while (isInWord(end))
        ++end;
    select((cell.y() * columns) + first, (cell.y() * columns) + end);
}

void TerminalView::wheelEvent(QWheelEvent *event)
{
    constexpr int notch = 120;
    m_wheel += event->angleDelta().y();
    for (; std::abs(m_wheel) >= notch; m_wheel -= m_wheel > 0 ? notch : -notch) {
        const bool up = m_wheel > 0;
        if (event->modifiers() & Qt::ControlModifier)
            setFontSize(fontSize() + (up ? 1 : -1));
        else if (m_emulator->wantsMouse() && !(event->modifiers() & Qt::ShiftModifier))
            m_emulator->useMouse(cellAt(event->position()), up ? 4 : 5, true, {});
        else if (up)
            emit historyRequested();
    }
}

void TerminalView::showMenu(QPoint position)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const QString link = m_emulator->linkAt(cellAt(position)); !link.isEmpty())
        menu->addAction(tr("Open Link"), this, [link] { QDesktopServices::openUrl(link); });
    menu->addAction(tr("Copy") + "\tCtrl+Shift+C", this,
                    [text = selectedText()] { QGuiApplication::clipboard()->setText(text); })
        ->setEnabled(m_anchor != m_end);
    menu->addAction(tr("Paste") + "\tCtrl+Shift+V", this,
                    [this] { m_emulator->paste(QGuiApplication::clipboard()->text()); });
    menu->addAction(tr("Search Scrollback") + "\tShift+PgUp", this,
                    &TerminalView::historyRequested);
    menu->addSeparator();
    menu->addAction(tr("Larger Text") + "\tCtrl++", this, [this] { setFontSize(fontSize() + 1); });
    menu->addAction(tr("Smaller Text") + "\tCtrl+-", this, [this] { setFontSize(fontSize() - 1); });
    menu->popup(mapToGlobal(position));
}

void TerminalView::dragEnterEvent(QDragEnterEvent *event)
{
    if (event->mimeData()->hasUrls() || event->mimeData()->hasText())
        event->acceptProposedAction();
}

void TerminalView::dropEvent(QDropEvent *event)
{
    QStringList paths;
    for (const QUrl &url : event->mimeData()->urls())
        paths << (url.isLocalFile() ? url.toLocalFile() : url.toString());
    m_emulator->paste(paths.isEmpty() ? event->mimeData()->text() : shellCommand(paths) + ' ');
    setFocus();
}

} // namespace sq
