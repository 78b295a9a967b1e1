//! Open and Save as. The system's dialog appears over the panel; where there is none, the panel's
//! own field does the job.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::{
    prelude::*,
    tasks::{ConditionalSend, IoTaskPool, Task, futures::check_ready},
    text::EditableText,
    ui_widgets::{Activate, observe},
};

use super::{
    card,
    form::{self, Remark, Submit},
};
use crate::{
    error::{Error, Result},
    files::{Overwrite, Seed, file_stem, shown},
    formats::Format,
    game::GameAction,
    life::Grid,
    platform::{IS_BROWSER, clock::Instant, dialogs},
    scene::{Ink, SceneSystems, Tone},
    window::{
        buttons::IsOn,
        commands::{Command, Panel},
        notice::Notice,
        tools::{Documents, Refused},
        wake::Wake,
    },
    words,
};

/// A dialog that gives nothing sooner than this was never on show.
const QUICKEST_CANCEL: Duration = Duration::from_millis(1200);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Panel::Open), open)
        .add_systems(OnEnter(Panel::SaveAs), save_as)
        .add_observer(tell_of_refusal)
        .add_systems(Update, (hear_from_dialog, light_format).in_set(SceneSystems::Draw));
}

/// The system's dialog, which stays up even if its panel is closed. A player with no display lacks
/// this resource.
#[derive(Resource, Default)]
pub struct SystemDialog(Option<(Task<Answer>, Panel)>);

struct Answer {
    path: Option<PathBuf>,
    /// Timed on the dialog's own task, so that a slow frame does not pass for a user's time.
    took: Duration,
}

/// What the Open or Save as panel remembers while it is up.
#[derive(Component, Default)]
struct Asking {
    first_name: String,
    /// The file that the user has been told would be replaced.
    warned_of: Option<PathBuf>,
}

#[derive(Component)]
struct Extension(&'static str);

fn open(world: &mut World) {
    let body = if IS_BROWSER {
        let hint = form::remark("Choose one in the dialog. A file can also be dropped or pasted");
        world.spawn((card::column(560.0), children![hint])).id()
    } else {
        let controls = (
            card::row(),
            children![form::field("The file to open", "", 440.0), form::submit_button("Open")],
        );
        let hint = form::remark(&format!("A file in {}, or a whole path", folder()));
        world.spawn((card::column(560.0), children![controls, hint])).id()
    };
    ask_system(world, dialogs::choose_file);
    card::spawn(world, "Open a file", &[body]).insert(Asking::default()).observe(submit);
}

fn save_as(world: &mut World) {
    world.write_message(GameAction::Pause);
    let name = format!("{}.rle", file_stem(&world.resource::<Seed>().name()));
    let controls = (
        card::row(),
        children![form::field("The name to save it as", &name, 440.0), form::submit_button("Save")],
    );
    let extensions = Format::EXTENSIONS.map(|(extension, _)| extension);
    let switch =
        |extension| (Extension(extension), form::switch(extension), observe(set_extension));
    let formats = (card::row(), Children::spawn(SpawnIter(extensions.map(switch).into_iter())));
    let hint =
        form::remark(&format!("It goes in {}. The name's ending gives the format", folder()));
    let body = world.spawn((card::column(560.0), children![controls, formats, hint])).id();
    let title = format!("Save tick {} as", words::number(world.resource::<Grid>().tick()));
    // Some dialogs give the name the ending of their first type, so that must be the name's own.
    let mut bare = extensions.map(|extension| extension.trim_start_matches('.'));
    bare.sort_by_key(|extension| !name.ends_with(extension));
    ask_system(world, || dialogs::choose_name(&name, &bare));
    let asking = Asking { first_name: name, warned_of: None };
    card::spawn(world, &title, &[body]).insert(asking).observe(submit);
}

fn ask_system<F>(world: &mut World, dialog: impl FnOnce() -> F)
where
    F: Future<Output = Option<PathBuf>> + ConditionalSend + 'static,
{
    let panel = **world.resource::<State<Panel>>();
    // A page is not always told that its dialog has closed, but it gets no key while one is open.
    if let Some(mut system) = world.get_resource_mut::<SystemDialog>()
        && (system.0.is_none() || IS_BROWSER)
    {
        let dialog = dialog();
        let answer = IoTaskPool::get().spawn(async {
            let began = Instant::now();
            Answer { path: dialog.await, took: began.elapsed() }
        });
        system.0 = Some((answer, panel));
    }
}

fn folder() -> String {
    if IS_BROWSER {
        return "your downloads".to_owned();
    }
    shown(&std::env::current_dir().unwrap_or_default())
}

/// The name without the extension of a format, and that extension.
fn parts(name: &str) -> (&str, Option<&'static str>) {
    let extensions = Format::EXTENSIONS.iter().map(|&(extension, _)| extension);
    let known = extensions.filter(|extension| name.to_ascii_lowercase().ends_with(extension));
    let longest = known.max_by_key(|extension| extension.len());
    (&name[..name.len() - longest.map_or(0, str::len)], longest)
}

fn set_extension(
    activate: On<Activate>,
    extensions: Query<&Extension>,
    mut field: Single<&mut EditableText>,
) {
    if let Ok(Extension(extension)) = extensions.get(activate.entity) {
        let name = format!("{}{extension}", parts(&form::typed(&field)).0);
        form::retype(&mut field, &name);
    }
}

fn light_format(field: Single<&EditableText>, mut switches: Query<(&Extension, &mut IsOn)>) {
    for (extension, mut is_on) in &mut switches {
        is_on.set_if_neq(IsOn(parts(&form::typed(&field)).1 == Some(extension.0)));
    }
}

fn submit(
    _: On<Submit>,
    field: Single<&EditableText>,
    panel: Res<State<Panel>>,
    mut asking: Single<&mut Asking>,
    mut documents: Documents,
    mut commands: Commands,
) {
    let typed = form::typed(&field);
    // File managers copy a path in quotes, and there is no shell to expand a tilde.
    let typed = Path::new(typed.trim_matches(['"', '\'']));
    let in_home = typed.strip_prefix("~").ok().zip(std::env::home_dir());
    let path = in_home.map_or(typed.to_owned(), |(rest, home)| home.join(rest));
    if typed.as_os_str().is_empty() {
        return;
    } else if *panel == Panel::Open {
        return documents.open_file(&path);
    }
    let path = with_extension(path);
    let warned_of = asking.warned_of.replace(path.clone());
    match save(&mut documents, &path, warned_of.as_ref() == Some(&path)) {
        Ok(()) => commands.trigger(Command::Dismiss),
        Err(error) => commands.trigger(Refused(error)),
    }
}

/// A panel that asked stays open, with the cause.
fn tell_of_refusal(
    refused: On<Refused>,
    asking: Query<(), With<Asking>>,
    next_panel: Res<NextState<Panel>>,
    mut remarks: Query<(&mut Text, &mut Ink), With<Remark>>,
    mut commands: Commands,
) {
    let Refused(error) = refused.event();
    let stays = !asking.is_empty() && matches!(*next_panel, NextState::Unchanged);
    // A page can show the row and its caret.
    let stays = stays && !(IS_BROWSER && error.excerpt.is_some());
    match remarks.single_mut().ok().filter(|_| stays) {
        Some((mut text, mut ink)) => {
            (text.0, ink.0) = (
                format!(
                    "{}: {}",
                    error.problem,
                    if IS_BROWSER { error.help() } else { error.remedy.clone() }
                ),
                Tone::Accent,
            )
        }
        None => commands.trigger(Notice::warn(error)),
    }
}

fn hear_from_dialog(
    mut system: If<ResMut<SystemDialog>>,
    asking: Option<Single<&Asking>>,
    fields: Query<&EditableText>,
    panel: Res<State<Panel>>,
    mut next_panel: ResMut<NextState<Panel>>,
    mut documents: Documents,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    let Some((dialog, asked_by)) = &mut system.0.0 else { return };
    let Some(answer) = check_ready(dialog) else { return wake.within(Duration::from_millis(100)) };
    let is_untouched = asking
        .is_some_and(|asking| fields.iter().all(|field| form::typed(field) == asking.first_name));
    let was_cancelled = answer.took > QUICKEST_CANCEL && is_untouched;
    if *panel == *asked_by && (answer.path.is_some() || was_cancelled) {
        next_panel.set(Panel::None);
    }
    match answer.path {
        Some(path) if *asked_by == Panel::Open => documents.open_file(&path),
        // The dialog has asked about that very name, and no other.
        Some(path) => {
            let saved =
                save(&mut documents, &with_extension(path.clone()), path.extension().is_some());
            saved.err().into_iter().for_each(|error| commands.trigger(Notice::warn(&error)));
        }
        None => {}
    }
    system.0.0 = None;
    wake.at_once();
}

fn with_extension(path: PathBuf) -> PathBuf {
    if path.extension().is_some() { path } else { path.with_extension("rle") }
}

fn save(documents: &mut Documents, path: &Path, may_replace: bool) -> Result<()> {
    if path.is_file() && !may_replace {
        let problem = format!("{} already exists", shown(path));
        return Err(Error::new(problem, "choose that name again to replace it, or give another"));
    }
    documents.save_as(path, if may_replace { Overwrite::Allow } else { Overwrite::Refuse })
}
