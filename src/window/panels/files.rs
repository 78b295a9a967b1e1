//! Open and Save as. The system's dialog appears over the panel; where there is none, the panel's
//! own field does the job.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
    text::EditableText,
    ui_widgets::{Activate, observe},
};

use super::{
    card,
    form::{self, Remark, Submit},
};
use crate::{
    error::{Error, Result},
    files::{Overwrite, file_stem, shown},
    formats::Format,
    game::{GameAction, Session},
    life::Grid,
    platform::dialogs,
    scene::{Ink, SceneSystems, Tone},
    window::{
        buttons::IsOn,
        commands::{Command, Panel},
        tools::Documents,
        wake::Wake,
    },
    words,
};

/// A dialog that gives nothing sooner than this was never on show.
const QUICKEST_CANCEL: Duration = Duration::from_millis(1200);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Panel::Open), open)
        .add_systems(OnEnter(Panel::SaveAs), save_as)
        .add_systems(Update, (hear_from_dialog, light_format).in_set(SceneSystems::Draw));
}

/// Whether to ask the system for its dialogs. A player with no display has none.
#[derive(Resource)]
pub struct UsesDialogs;

/// It is on the card.
#[derive(Component)]
struct Asking {
    dialog: Option<Task<Option<PathBuf>>>,
    since: Duration,
    first_name: String,
    /// The file that the user has been told would be replaced.
    warned_of: Option<PathBuf>,
}

#[derive(Component)]
struct Extension(&'static str);

fn open(world: &mut World) {
    let controls = (card::row(), children![form::field("", 440.0), form::submit_button("Open")]);
    let hint = form::remark(&format!("A file in {}, or a whole path", folder()));
    let body = world.spawn((card::column(560.0), children![controls, hint])).id();
    let asking = ask(world, String::new(), dialogs::choose_file);
    card::spawn(world, "Open a file", &[body]).insert(asking).observe(submit);
}

fn save_as(world: &mut World) {
    world.write_message(GameAction::Pause);
    let name = format!("{}.rle", file_stem(world.resource::<Session>().name()));
    let controls = (card::row(), children![form::field(&name, 440.0), form::submit_button("Save")]);
    let extensions = Format::EXTENSIONS.map(|(extension, _)| extension);
    let switch =
        |extension| (Extension(extension), form::switch(extension), observe(set_extension));
    let formats = (card::row(), Children::spawn(SpawnIter(extensions.map(switch).into_iter())));
    let hint =
        form::remark(&format!("It goes in {}. The name's ending gives the format", folder()));
    let body = world.spawn((card::column(560.0), children![controls, formats, hint])).id();
    let title = format!("Save tick {} as", words::number(world.resource::<Grid>().tick()));
    let bare = extensions.map(|extension| extension.trim_start_matches('.'));
    let asking = ask(world, name.clone(), || dialogs::choose_name(&name, &bare));
    card::spawn(world, &title, &[body]).insert(asking).observe(submit);
}

fn ask<F>(world: &World, first_name: String, dialog: impl FnOnce() -> F) -> Asking
where
    F: Future<Output = Option<PathBuf>> + Send + 'static,
{
    let dialog =
        world.contains_resource::<UsesDialogs>().then(|| IoTaskPool::get().spawn(dialog()));
    Asking { dialog, since: world.resource::<Time<Real>>().elapsed(), first_name, warned_of: None }
}

fn folder() -> String {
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

fn submit(_: On<Submit>, field: Single<&EditableText>, mut commands: Commands) {
    let typed = form::typed(&field);
    // File managers copy a path in quotes, and there is no shell to expand a tilde.
    let typed = Path::new(typed.trim_matches(['"', '\'']));
    let in_home = typed.strip_prefix("~").ok().zip(std::env::home_dir());
    let path = in_home.map_or(typed.to_owned(), |(rest, home)| home.join(rest));
    if !typed.as_os_str().is_empty() {
        commands.run_system_cached_with(finish, path);
    }
}

fn hear_from_dialog(
    mut asking: Single<&mut Asking>,
    mut field: Single<&mut EditableText>,
    time: Res<Time<Real>>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    let Some(dialog) = &mut asking.dialog else { return };
    let Some(answer) = check_ready(dialog) else { return wake.within(Duration::from_millis(100)) };
    asking.dialog = None;
    wake.at_once();
    if let Some(path) = answer {
        form::retype(&mut field, &shown(&path));
        asking.warned_of = Some(path.clone());
        commands.run_system_cached_with(finish, path);
    } else if time.elapsed() - asking.since > QUICKEST_CANCEL
        && form::typed(&field) == asking.first_name
    {
        commands.trigger(Command::Dismiss);
    }
}

/// A failure leaves the panel open, with its cause.
fn finish(
    In(mut path): In<PathBuf>,
    panel: Res<State<Panel>>,
    mut asking: Single<&mut Asking>,
    mut remark: Single<(&mut Text, &mut Ink), With<Remark>>,
    mut documents: Documents,
    mut commands: Commands,
) {
    let mut save = |documents: &mut Documents, path: &mut PathBuf| -> Result<()> {
        if path.extension().is_none() {
            path.set_extension("rle");
        }
        let is_warned = asking.warned_of.replace(path.clone()).as_ref() == Some(path);
        if path.is_file() && !is_warned {
            let problem = format!("{} already exists", shown(path));
            return Err(Error::new(problem, "save again to replace it, or give another name"));
        }
        documents.save_as(path, if is_warned { Overwrite::Allow } else { Overwrite::Refuse })
    };
    let done = if *panel == Panel::Open {
        documents.open_file(&path)
    } else {
        save(&mut documents, &mut path)
    };
    match done {
        Ok(()) => commands.trigger(Command::Dismiss),
        Err(error) => {
            (remark.0.0, remark.1.0) =
                (format!("{}: {}", error.problem, error.remedy), Tone::Accent)
        }
    }
}
