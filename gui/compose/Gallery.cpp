#include "gui/compose/Gallery.h"

#include "gui/widgets/Parts.h"
#include "templates/Template.h"

#include <QGridLayout>
#include <QScrollArea>

namespace gui {
namespace {

constexpr int galleryColumns = 2;

QPushButton *templateCard(const templates::Template &choice)
{
    QPushButton *card = button({}, choice.fileName);
    card->setProperty("card", true);
    card->setAccessibleName(choice.name);
    card->setAccessibleDescription(choice.notes);
    card->setCursor(Qt::PointingHandCursor);
    card->setMinimumHeight(140);
    card->setLayout(column({label(choice.category, Look::Section), label(choice.name, Look::Heading),
                            paragraph(choice.notes, Look::Muted), stretch()},
                           5, {18, 10, 18, 12}));
    return card;
}

} // namespace

Gallery::Gallery()
    : m_back(button(tr("Back to the script"), u"back"_s))
{
    auto *grid = new QGridLayout;
    grid->setSpacing(14);
    for (const templates::Template &choice : templates::builtIn()) {
        QPushButton *card = templateCard(choice);
        connect(card, &QPushButton::clicked, this, [this, &choice] { emit chosen(choice); });
        grid->addWidget(card, grid->count() / galleryColumns, grid->count() % galleryColumns);
    }
    QPushButton *blank = button(tr("Empty script"), u"emptyScript"_s);
    QPushButton *file = button(tr("Open a script…"));
    file->setShortcut(QKeySequence::Open);
    m_back->setShortcut(Qt::Key_Escape);
    QWidget *content = panel(
        {},
        column(
            {label(tr("What do you want to run?"), Look::Title),
             label(tr("A template is fitted to your cluster as it opens. You can change everything in it."),
                   Look::Muted),
             grid, row({file, blank, stretch(), m_back}, 10)},
            16));
    content->setFixedWidth(820);
    setLayout(column({scrolling(panel(
        {}, column({stretch(), row({stretch(), content, stretch()}), stretch()}, 0, {0, 16, 0, 48})))}));

    connect(blank, &QPushButton::clicked, this, [this] {
        emit chosen({.name = tr("New script"), .fileName = u"job.sh"_s, .script = u"#!/bin/bash\n"_s});
    });
    connect(file, &QPushButton::clicked, this, &Gallery::fileWanted);
    connect(m_back, &QPushButton::clicked, this, &Gallery::backWanted);
}

void Gallery::setCanGoBack(bool can)
{
    m_back->setVisible(can);
}

} // namespace gui
